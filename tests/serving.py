"""Runs `novus-workbook` as a user does, on a port of its own, and reads what it prints."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

from tests.browser.jupyter import PATIENCE_MS, free_port

COMMAND = [sys.executable, "-m", "novus_widgets.app"]
# `play` with other values for constants of modules in app/table/.
PATCHED = """from importlib import import_module
for path, value in {!r}.items():
    module, name = path.split(".")
    setattr(import_module("novus_widgets.app.table." + module), name, value)
from novus_widgets.app.cli import main
raise SystemExit(main())"""


class Running:
    """The command, started in the folder `home`, with its saves in `home / "saves"`.

    `address` is the first that it prints, which for `play` is the players'. `constants` replaces
    limits, as in `{"limits.MOST_PAGES": 3}`.
    """

    def __init__(self, home, *arguments, constants=None):
        self.home, self.port, self.saves = home, free_port(), home / "saves"
        command = [sys.executable, "-c", PATCHED.format(constants)] if constants else COMMAND
        self._command = [*command, *map(str, arguments), "--no-browser", "--port", str(self.port)]
        self._last_words = "Press Ctrl+C to stop." if "play" in arguments else "?token="
        self._log, self._earlier = home / "output.txt", ""
        self._log.write_text("")

    def start(self, *more_arguments):
        """Start it, or start it again on the same port."""
        own = {
            f"JUPYTER_{x}_DIR": str(self.home / ".jupyter") for x in ("CONFIG", "DATA", "RUNTIME")
        }
        self._earlier = self.output
        with self._log.open("a") as output:
            self._popen = subprocess.Popen(
                [*self._command, *more_arguments],
                cwd=self.home,
                env=os.environ | own | {"NOVUS_SAVE_DIR": str(self.saves)},
                stdout=output,
                stderr=output,
            )
        self.process = psutil.Process(self._popen.pid)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (self._last_words in self.printed and self.address):
            assert self._popen.poll() is None and time.monotonic() < deadline, self.printed
            time.sleep(0.05)
        return self

    def kill(self):
        """End it with no warning, as a power cut would."""
        self._popen.kill()
        self._popen.wait(60)

    def stop(self):
        self._popen.terminate()
        self._popen.wait(60)

    @property
    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text("utf-8")

    @property
    def printed(self):
        """What it has printed since its last start."""
        return self.output.removeprefix(self._earlier)

    @property
    def address(self):
        return self._address_after("")

    @property
    def gm_address(self):
        return self._address_after("GM")

    @property
    def tv_address(self):
        return self._address_after("TV")

    def _address_after(self, word):
        wanted = rf"{word}.*?(http://127\.0\.0\.1:{self.port}/\S*\?token=\w{{32,}})\s"
        return (found := re.search(wanted, self.printed)) and found[1]


@contextmanager
def running(home, *arguments, constants=None):
    command = Running(home, *arguments, constants=constants)
    try:
        yield command.start()
    finally:
        command.stop()


@contextmanager
def playing(home, *arguments, constants=None):
    """`novus-workbook play`, which must get through the block without a traceback."""
    with running(home, "play", *arguments, constants=constants) as table:
        yield table
    assert "Traceback" not in table.output, table.output
