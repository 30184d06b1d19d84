"""A static host on loopback that compresses as real ones do, and counts what it sends."""

import gzip
import mimetypes
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

SUB_PATH = "/some one/game/"
compressed = cache(lambda data: gzip.compress(data, 6))


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host, asked = self.server, unquote(urlsplit(self.path).path)
        name = asked.removeprefix(SUB_PATH) or "index.html"
        if not host.is_up:
            return  # the connection closes with no answer
        if not asked.startswith(SUB_PATH) or not (path := host.folder / name).is_file():
            host.missing.append(asked)
            self.send_error(404)
            return
        data = host.alter(name, path.read_bytes())
        self.send_response(200)
        if path.suffix not in (".zip", ".zst", ".png"):
            data = compressed(data)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", host.types.get(path.suffix, "application/binary"))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        host.sent.append((name, len(data)))
        with suppress(OSError):  # the page has gone
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """Set the host's `is_up` to cut the network, or its `folder` to publish another site.

    Its `types` and `alter` decide the type and the bytes that it sends for a file.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as host:
        host.folder, host.is_up, host.sent, host.missing = folder, True, [], []
        host.types, host.alter = dict(mimetypes.types_map), lambda name, data: data
        host.url = f"http://127.0.0.1:{host.server_port}{SUB_PATH.replace(' ', '%20')}"
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
