"""Downloads and caches the pinned runtime and wheels, with the user's own npm and pip."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from novus_widgets.core.errors import InputError
from novus_widgets.core.safe_files import write_atomically

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
NO_NODE = (
    "--live needs Node.js 18 or newer, with its npm, and there is no {} on PATH. "
    "Install Node.js, or leave out --live for a site that is only for reading."
)
MOST_SECONDS = 900


class Pin(NamedTuple):
    tool: str  # "npm" or "pip"
    name: str
    version: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder() / f"{self.name}-{self.version}"

    @property
    def is_cached(self) -> bool:
        return self.path.is_file() and sha256(self.path.read_bytes()) == self.sha256


def pins(tool: str) -> list[Pin]:
    return [Pin(tool, name, *pinned) for name, pinned in PINS[tool].items()]


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def cache_folder() -> Path:
    return user_cache_path("novus-workbook", appauthor=False, ensure_exists=True)


def program(name: str) -> str:
    if (found := shutil.which(name)) is None:
        raise InputError(NO_NODE.format(name))
    return found


def fetch() -> None:
    """Download what is missing, so that every pin's `path` is a file with the right hash."""
    for tool in ("npm", "pip"):
        if not (missing := [pin for pin in pins(tool) if not pin.is_cached]):
            continue
        with tempfile.TemporaryDirectory(prefix="novus-fetch-") as folder:
            command = (
                _npm_command(missing) if tool == "npm" else _pip_command(missing, Path(folder))
            )
            print(f"Fetching the site's Python with {tool}. It is kept for next time.", flush=True)
            _run(tool, command, folder)
            got = {sha256(each.read_bytes()): each for each in Path(folder).iterdir()}
            for pin in missing:
                if pin.sha256 not in got:
                    found = ", ".join(f"{path.name} with {digest}" for digest, path in got.items())
                    raise InputError(
                        f"The {pin.name} {pin.version} that {tool} fetched does not have the "
                        f"SHA-256 that this release expects, so it was not used. {tool} gave "
                        f"{found}."
                    )
                write_atomically(pin.path, got[pin.sha256].read_bytes())


def _npm_command(wanted: list[Pin]) -> list[str]:
    packages = (f"{pin.name}@{pin.version}" for pin in wanted)
    return [program("npm"), "pack", "--ignore-scripts", "--fetch-retries=0", *packages]


def _pip_command(wanted: list[Pin], folder: Path) -> list[str]:
    lines = (f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n" for pin in wanted)
    (folder / "wheels.txt").write_text("".join(lines), "utf-8")
    return [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", f"--python-version={PINS['python']}"),
        *(f"--platform={each}" for each in PINS["platforms"]),
        *("--retries=1", "--require-hashes", "--requirement=wheels.txt"),
    ]


def _run(tool: str, command: list[str], folder: str) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=MOST_SECONDS)
        if not done.returncode:
            return
        output = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[-6:])
    except subprocess.TimeoutExpired:
        output = f"nothing, for {MOST_SECONDS // 60} minutes."
    raise InputError(
        f"{tool} could not fetch the software that the live site runs on. The first export with "
        f"--live needs {tool} and a network; later ones need neither. Nothing was written. {tool} "
        f"said:\n{output}"
    )
