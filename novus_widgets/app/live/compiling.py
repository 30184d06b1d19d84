"""A script that runs inside Pyodide, since bytecode only works in the Python that compiled it."""

import importlib.util
import io
import marshal
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

UNCHECKED = b"\x01\0\0\0" + bytes(8)  # a .pyc header that asks for no source file


def compiled() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile("source.zip") as source:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                # Docstrings would add over a megabyte, and only ours are read by anything.
                level = 0 if name.startswith("novus_widgets/") else 2
                code = marshal.dumps(compile(data, name, "exec", dont_inherit=True, optimize=level))
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED + code
            yield name, data


def write_zip() -> None:
    """Write a zip file, the only form in which Pyodide accepts the standard library."""
    with zipfile.ZipFile("result", "w") as result:
        for name, data in compiled():
            result.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def write_tar() -> None:
    """Write a Zstandard tar file, which is a third smaller than a zip file."""
    zstandard: dict[str, Any] = {"mode": "w:zst", "level": 19}  # new in Python 3.14
    with tarfile.open("result", **zstandard) as result:
        for name, data in compiled():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            result.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    (write_zip if Path("name").read_text().endswith(".zip") else write_tar)()
