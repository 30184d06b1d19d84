"""`novus-workbook play` with stand-ins for two habits of Windows."""

import re
import subprocess
import sys
import urllib.request

import pytest

from tests.browser.jupyter import free_port

pytestmark = pytest.mark.slow

# A wrong type in the registry, and a Ctrl+C that is noted but wakes nothing: a line on stdin.
AS_ON_WINDOWS = """import _thread, mimetypes, signal, sys, threading, time
from novus_widgets.app.cli import main
for ending in (".js", ".css"):
    mimetypes.add_type("text/plain", ending)
def press_ctrl_c():
    input()
    time.sleep(0.5)  # for the loop to be waiting again
    _thread.interrupt_main()
signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in a background job
threading.Thread(target=press_ctrl_c, daemon=True).start()
sys.exit(main())"""


@pytest.fixture
def table():
    arguments = ["play", "--no-browser", "--port", str(free_port())]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", AS_ON_WINDOWS, *arguments], **pipes) as process:
        try:
            line = next(line for line in process.stdout if "http://" in line)
            yield process, *re.search(r"(http://\S+/)(\?\S+)", line).groups()
        finally:
            process.terminate()


def served_type(base, query, name):
    address = f"{base}voila/templates/novus/static/{name}{query}"
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as reply:
        return reply.headers.get_content_type()


def test_scripts_and_styles_keep_their_types_whatever_the_registry_says(table):
    _, base, query = table
    assert served_type(base, query, "page.js") == "text/javascript"
    assert served_type(base, query, "page.css") == "text/css"


def test_ctrl_c_stops_a_server_that_is_waiting(table):
    process, base, query = table
    served_type(base, query, "page.js")  # so its loop has started
    process.stdin.write("\n")
    process.stdin.flush()
    assert process.wait(60) == 0
