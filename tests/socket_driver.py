"""Uses a page of a running `novus-workbook play` over its websocket, without a browser.

phone = Device(table.address).open()
phone.press("Roll").wait_for("Result")
"""

import asyncio
import json
import re
import threading
import time
import urllib.request
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

from bs4 import BeautifulSoup
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from novus_widgets.app.table.messages import Closing
from novus_widgets.widgets.controls import File
from tests.driver import Driver, Storage

PATIENCE = 60  # seconds


@cache
def _loop():
    """Sockets live in a thread of their own, so they answer pings whatever the test is doing."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _in_loop(function, *arguments, **options):
    async def call():
        result = function(*arguments, **options)
        return await result if result is not None else None

    return asyncio.run_coroutine_threadsafe(call(), _loop()).result(PATIENCE)


class Device:
    """A browser that has opened a printed address. It has cookies and storage of its own."""

    def __init__(self, address):
        self._cookies = urllib.request.HTTPCookieProcessor()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self._cookies)
        self.storage = Storage()
        with self.opener.open(address) as reply:
            self.url = reply.url

    @property
    def cookies(self):
        return "; ".join(f"{each.name}={each.value}" for each in self._cookies.cookiejar)

    def socket(self, id=None, how="open", query="", path=None, **headers):
        """Return a bare socket to a page."""
        parts = urlsplit(self.url)
        url = f"ws://{parts.netloc}{path or parts.path}/{how}/{id or uuid4().hex}?{query}"
        return Socket(url, {"Cookie": self.cookies, "Origin": f"http://{parts.netloc}"} | headers)

    def open(self, query=""):
        return SocketDriver(self, query)


class Socket:
    """`frames` has all that the server sent, and `times` when each came.

    Tornado raises an HTTPClientError if the socket is refused.
    """

    def __init__(self, url, headers):
        self.frames, self.times, self.is_closed = [], [], False
        self._changed = threading.Condition()
        self._connection = _in_loop(
            websocket_connect,
            HTTPRequest(url, headers=headers),
            on_message_callback=self._hear,
            max_message_size=100_000_000,
        )

    def _hear(self, frame):
        with self._changed:
            if frame is None:
                self.is_closed = True
            else:
                self.frames.append(frame)
                self.times.append(time.perf_counter())
            self._changed.notify_all()

    def write(self, frame):
        _in_loop(self._connection.write_message, frame, binary=isinstance(frame, bytes))

    def close(self, code=None):
        _in_loop(self._connection.close, code)

    def wait(self, condition):
        """Return whether a condition comes to hold. It is checked after each frame."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self.is_closed, PATIENCE)
            return bool(condition())

    def closing(self):
        """Wait for the server to close the socket, and return its code."""
        assert self.wait(lambda: self.is_closed)
        return self._connection.close_code


class Seen(NamedTuple):
    """A control as its HTML shows it. `options` maps a choice's labels to their ids."""

    label: str
    key: str
    name: str
    disabled: bool
    options: dict


class SocketDriver(Driver):
    """A `Driver` that knows only what a browser would. Choose an option by its label.

    Each action waits for its answer. Use `wait_for` to wait for another page's step.
    """

    _is_taking_in = False

    def __init__(self, device, query=""):
        self.device, self.storage, self.id = device, device.storage, uuid4().hex
        self.downloaded, self.screen, self._parsed = None, None, None
        self._view, self._number, self._is_reload = "view", 0, False
        self._known, self._made, self._refused, self._failed = {}, set(), [], []
        self.frames = []  # of every socket that this page has had
        self._connect("open", query)
        if self.screen["isStored"] or self.screen["isWorking"]:
            self.return_to_it()

    def _connect(self, how, query=""):
        self.socket, self._read = self.device.socket(self.id, how, query), 0
        assert self.socket.wait(lambda: self.socket.frames), self.socket.closing()
        self._take_in()

    def drop(self):
        """Lose the connection, and leave the page waiting on the server."""
        self.socket.close()

    def resume(self):
        self._connect("resume")
        return self

    def close(self):
        self.socket.close(Closing.LEFT)

    def wait_until(self, condition):
        assert self.socket.wait(lambda: self._take_in() or condition()), self.text
        return self

    def wait_for(self, text):
        return self.wait_until(lambda: text in self.text)

    def wait_for_download(self):
        self.wait_until(lambda: self.downloaded)
        file, self.downloaded = self.downloaded, None
        return file

    def frame(self, message):
        """Number a message, and return it as it goes over the socket."""
        self._number += 1
        message = {**message, "view": self._view, "number": self._number, "storage": self._news()}
        if isinstance(file := message.get("value"), File):
            line = json.dumps(message | {"value": None, "file": file.name})
            return line.encode() + b"\n" + file.data
        return json.dumps(message)

    def answered(self):
        """Wait for the answer to the last message."""
        return self.wait_until(lambda: self.screen["handled"].get(self._view) == self._number)

    def post(self, *messages):
        for message in messages:
            self.socket.write(self.frame(message))
            self.answered()
        return self.go_on() if self.waits_for_work else self

    def aim(self, name, value=None):
        control = self.control(name)
        assert not control.disabled, f"{name} is disabled"
        if control.options:
            value = control.options[value]
        elif not isinstance(value, bool | File | None):
            value = str(value)
        return {"control": self.key(name), "value": value, "seen": self.screen["serial"]}

    def _take_in(self):
        while self._read < len(self.socket.frames):
            self.frames.append(frame := self.socket.frames[self._read])
            self._read += 1
            if isinstance(frame, bytes):
                line, _, data = frame.partition(b"\n")
                self.downloaded = File(json.loads(line)["message"]["download"], data)
            elif frame != "pong":
                self.screen, self._parsed = json.loads(frame)["screen"], None
                self._is_taking_in = True
                self._store()
                self._is_taking_in = False

    @property
    def widget(self):
        """The little that `Driver` reads of a widget, from the newest screen."""
        if not self._is_taking_in:
            self._take_in()
        return _Widget(self)


class _Widget:
    def __init__(self, driver):
        self._driver, self._screen = driver, driver.screen

    @property
    def _page(self):
        self._driver._parsed = self._driver._parsed or _read_page(self._screen["html"])
        return self._driver._parsed


def _read_page(html):
    soup, controls, group_paths = BeautifulSoup(html, "html.parser"), {}, {}
    for box in soup.select(".nw-control[data-key]"):
        inputs = box.select("[data-control], [data-command]")
        id = inputs[0].get("data-control") or inputs[0]["data-command"]
        choices = box.select("option, .nw-options button")
        name = (box.select_one(".nw-options") or inputs[0]).get("aria-label", "")
        is_button = inputs[0].name == "button" and not choices
        words = box.select_one("[type=checkbox] + span") or box.label or inputs[0]
        label = name if name and not is_button else words.text
        groups, _, key = re.sub(r"#\d+$", "", box["data-key"]).rpartition("/")
        is_off = all(x.has_attr("disabled") or x.has_attr("aria-disabled") for x in inputs)
        options = {each.text: each["value"] for each in choices}
        controls[id] = Seen(label, key, name, is_off, options)
        # The HTML names a row of a list, which the control's id only numbers.
        for row in box.find_parents(attrs={"data-key": re.compile(r"^group:row \d+$")}):
            groups = re.sub(rf"{row['data-key'][6:]}\b", row.get("aria-label", ""), groups)
        group_paths[id] = f"{groups}/" if groups else ""
    error = soup.select_one(".nw-error span")
    return SimpleNamespace(
        controls=controls, group_paths=group_paths, error=error.text if error else ""
    )
