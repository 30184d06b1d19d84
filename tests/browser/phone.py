"""What a phone's network does to a page, and what every page on a phone must keep to."""

import socket
import threading
from contextlib import suppress

SMALLEST_TOUCH = 44


class Network:
    """A relay on loopback between the browser and a test's server, which can fail on purpose."""

    def __init__(self, server_port):
        self._server = ("127.0.0.1", server_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._open, self._websockets, self._silenced = [], set(), set()
        self.is_up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Close every connection, and refuse new ones until `is_up` is set again."""
        self.is_up = False
        for end in self._open:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def silence(self):
        """Leave the websockets open, but let nothing more through them."""
        self._silenced |= self._websockets

    def close(self):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(self._server)
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if data.startswith(b"HTTP/1.1 101"):
                    self._websockets |= {source, sink}
                if source not in self._silenced:
                    sink.sendall(data)
        if source not in self._silenced:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)


def phone_errors(page):
    """Sideways scroll, controls too small for a finger or iOS, and requests to outside hosts."""
    faults = page.evaluate(
        """(least) => {
          const width = document.documentElement.scrollWidth;
          const controls = document.querySelectorAll(
            ".nw :is(button, select, input[type=text], input[type=range], .nw-toggle label)");
          const small = [...controls].filter((each) => {
            const box = each.getBoundingClientRect();
            return each.checkVisibility() && Math.min(box.width, box.height) < least - 0.5;
          });
          const zooming = [...document.querySelectorAll(".nw :is(select, input[type=text])")]
            .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16);
          return [
            ...zooming.map((each) => `iOS would zoom in on: ${each.outerHTML.slice(0, 120)}`),
            ...(width > 390 ? [`the page is ${width} px wide`] : []),
            ...small.map((each) => `too small: ${each.outerHTML.slice(0, 120)}`),
          ];
        }""",
        SMALLEST_TOUCH,
    )
    return faults + page.outside
