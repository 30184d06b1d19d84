"""Builds the files that run Python in a browser from the downloads, and runs them in Node."""

import io
import json
import re
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

from novus_widgets.app.live.fetching import Pin, cache_folder, fetch, pins, program, sha256
from novus_widgets.core.errors import InputError
from novus_widgets.core.safe_files import write_atomically

Files = dict[str, bytes]

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
STDLIB, LIBRARIES, OUR_PACKAGE = "python_stdlib.zip", "libraries.tar.zst", "package.tar.zst"
# Not every host knows the type of an .mjs file, and a browser runs no module without it.
PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    STDLIB: STDLIB,
}
NEVER_LOADED = re.compile(
    r"(^|/)(tests|include|f2py|testing|_pyinstaller|__pyinstaller)/|\.libs/|^pydantic/(v1/|mypy)"
    r"|^numpy/(polynomial|_core/lib|random/(lib|_examples))/|lapack_lite|_tests\.cpython"
    r"|-linux-gnu\.so$|\.(pyi|pxd|pyx|c|h|a)$|\.dist-info/(?!METADATA)"
)
# The parts of the standard library for terminals, debuggers, processes and servers, which a browser
# lacks.
NO_USE_IN_A_BROWSER = re.compile(
    r"^(_pyrepl|_pydatetime|_pyio|bdb|cProfile|cmd|compileall|dbm|doctest|ftplib|imaplib|mailbox"
    r"|modulefinder|multiprocessing|optparse|pdb|pickletools|poplib|profile|pstats|pyclbr|pydoc"
    r"|shelve|smtplib|socketserver|tabnanny|trace|wave|wsgiref|xmlrpc|zipapp"
    r"|http/(cookiejar|server)|logging/(config|handlers)|concurrent/futures/process)[./]"
)
# The parts of this package that only a server or the command needs.
NOT_FOR_THE_BROWSER = re.compile(r"^(workbooks/|app/(?!(live/)?__init__\.py|live/cells\.py))")
MOST_SECONDS = 600


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip file. The same files give the same bytes, so a browser's copy stays valid."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def from_npm(package: str, names: Sequence[str]) -> list[bytes]:
    [pin] = (each for each in pins("npm") if each.name == package)
    with tarfile.open(pin.path) as archive:
        return [(archive.extractfile(f"package/{name}") or io.BytesIO()).read() for name in names]


@cache
def stock_pyodide() -> Files:
    program("node")
    fetch()
    return dict(zip(PYODIDE, from_npm("pyodide", list(PYODIDE.values())), strict=True))


def runtime() -> Files:
    """Return the files of Pyodide and the libraries. They change only when the pins do."""
    stock = stock_pyodide()
    wheels = (unzipped(pin.path.read_bytes()) for pin in pins("pip"))
    needed = {n: data for each in wheels for n, data in each.items() if not NEVER_LOADED.search(n)}
    stdlib = {n: x for n, x in unzipped(stock[STDLIB]).items() if not NO_USE_IN_A_BROWSER.match(n)}
    return stock | {STDLIB: _compiled(STDLIB, stdlib), LIBRARIES: _compiled(LIBRARIES, needed)}


def package() -> bytes:
    """Return this package, compiled, as an archive."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.*")}
    ours = {
        f"{PACKAGE.name}/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.suffix in (".py", ".pyi", ".toml", ".html", ".css", ".js")
        and not NOT_FOR_THE_BROWSER.search(name)
    }
    return _compiled(OUR_PACKAGE, ours)


def _compiled(name: str, files: Files) -> bytes:
    """Return an archive of bytecode, not source, which halves the wait for the first roll."""

    def make() -> bytes:
        print(f"Compiling the site's Python: {name}", flush=True)
        script = (HERE / "compiling.py").read_text("utf-8")
        return in_node(
            stock_pyodide(), script, {"source.zip": zipped(files), "name": name.encode()}
        )

    made_from = [pins("npm"), (HERE / "compiling.py").read_bytes()]
    made_from += ((path, sha256(data)) for path, data in sorted(files.items()))
    return _cached(name, sha256(repr(made_from).encode()), make)


def _cached(name: str, digest: str, make: Callable[[], bytes]) -> bytes:
    """Return the cached file if its digest matches, or else make it. Each name has one entry."""
    path = cache_folder() / f"{name}.compiled"
    kept, _, data = path.read_bytes().partition(b"\n") if path.is_file() else (b"", b"", b"")
    if kept.decode(errors="replace") != f"{digest} {sha256(data)}":
        data = make()
        write_atomically(path, f"{digest} {sha256(data)}\n".encode() + data)
    return data


def in_node(
    pyodide: Mapping[str, bytes],
    script: str,
    files: Mapping[str, bytes],
    seconds: float = MOST_SECONDS,
) -> bytes:
    """Run a script under Pyodide in a folder with these files, and return its file `result`."""
    with tempfile.TemporaryDirectory(prefix="novus-node-") as folder:
        own = {"script.py": script.encode(), "package.json": b'{"type": "module"}'}
        for name in ("python.js", "in_node.js"):
            own[name] = (HERE / "static" / name).read_bytes()
        for name, data in {**pyodide, **files, **own}.items():
            Path(folder, name).write_bytes(data)
        command = [program("node"), "in_node.js"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise InputError(f"it was still running after {seconds:g} seconds.") from None
        if done.returncode:
            output = done.stderr.decode(errors="replace").strip()[-1000:]
            raise InputError(f"Python failed under Node.js, which must be 18 or newer:\n{output}")
        return Path(folder, "result").read_bytes()


def licenses() -> bytes:
    return "\n\n".join(f"{'=' * 72}\n{title}\n\n{text}" for title, text in _licenses()).encode()


def _licenses() -> Iterator[tuple[str, str]]:
    names = [f"licenses/{each}.json" for each in ("MPL-2.0", "Python-2.0.1", "MIT")]
    mpl, python, mit = (json.loads(x)["licenseText"] for x in from_npm("spdx-license-list", names))
    yield "Pyodide, whose source is at https://github.com/pyodide/pyodide", mpl
    yield "Python, inside Pyodide. Copyright Python Software Foundation", python
    yield "Emscripten and musl, inside Pyodide. Copyright their authors", mit
    plotly = metadata.distribution("plotly")
    yield "plotly.js. Copyright Plotly, Inc.", plotly.read_text("licenses/LICENSE.txt") or mit
    for pin in pins("pip"):
        yield from _in_wheel(pin)


def _in_wheel(pin: Pin) -> Iterator[tuple[str, str]]:
    for name, data in unzipped(pin.path.read_bytes()).items():
        if re.search(r"\.dist-info/.*(licen[cs]e|copying)", name, re.IGNORECASE):
            yield f"{pin.name} {pin.version}: {name.partition('/')[2]}", data.decode()
