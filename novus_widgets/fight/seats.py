"""Who plays which character at a table, and who is connected."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import compact_json, parse_json
from novus_widgets.core.safe_files import write_atomically

FORMAT, VERSION = "novus-seats", 1
MOST_CLAIMS = 20


class Claim(NamedTuple):
    """A request for a seat that is taken, which waits for the GM's answer."""

    number: int
    name: str


class Seats:
    """One seat for each character. A device, which is one browser, holds one seat at most.

    The seats are saved in a file after every change. Any thread may use them.
    """

    def __init__(self, path: Path) -> None:
        self.names: Sequence[str] = ()
        self.error = ""  # why the last save failed
        self.on_change: Callable[[], object] = lambda: None
        self._path, self._lock = path, RLock()
        self._holders = _read(path)  # by name, a hash of the device, so the file holds no secret
        self._claims: dict[str, Claim] = {}
        self._refused: dict[str, str] = {}
        self._connections: Counter[str] = Counter()
        self._numbers = count(1)

    def is_taken(self, name: str) -> bool:
        return name in self._holders

    def is_connected(self, name: str) -> bool:
        return self._connections[self._holders.get(name, "")] > 0

    def seat_of(self, device: str) -> str | None:
        """Return the name of the character whom a device plays, if it has a seat."""
        holder = _hashed(device)
        return next((name for name in self.names if self._holders.get(name) == holder), None)

    def claim_of(self, device: str) -> Claim | None:
        return self._claims.get(_hashed(device))

    def refused_to(self, device: str) -> str | None:
        """Return the seat that the GM last refused to a device, until it picks again."""
        return self._refused.get(_hashed(device))

    @property
    def claims(self) -> list[Claim]:
        with self._lock:
            return [claim for claim in self._claims.values() if claim.name in self.names]

    def pick(self, device: str, name: str) -> None:
        """Give a device a free seat. For an occupied one, it waits for the GM's consent."""
        holder = _hashed(device)
        with self._lock:
            if name not in self.names:
                raise InputError("That character is no longer in the party.")
            self._refused.pop(holder, None)
            if self._holders.get(name, holder) == holder:
                self._give(name, holder)
            elif holder not in self._claims and len(self._claims) >= MOST_CLAIMS:
                raise InputError(
                    "Too many phones are waiting for a seat. Ask the GM to answer them."
                )
            else:
                self._claims[holder] = Claim(next(self._numbers), name)
        self.on_change()

    def leave(self, device: str) -> None:
        """Give up a device's seat, and its claim if it has one."""
        holder = _hashed(device)
        with self._lock:
            self._claims.pop(holder, None)
            self._save({name: each for name, each in self._holders.items() if each != holder})
        self.on_change()

    def free(self, name: str) -> None:
        """Take a seat from whoever has it."""
        with self._lock:
            self._save({other: each for other, each in self._holders.items() if other != name})
        self.on_change()

    def allow(self, number: int) -> None:
        """Move a seat to the device that made this claim, if the claim still stands."""
        self._answer(number, self._give)

    def refuse(self, number: int) -> None:
        self._answer(number, lambda name, holder: self._refused.update({holder: name}))

    def connect(self, device: str) -> None:
        with self._lock:
            self._connections += Counter([_hashed(device)])
        self.on_change()

    def disconnect(self, device: str) -> None:
        with self._lock:
            self._connections -= Counter([_hashed(device)])
        self.on_change()

    def _answer(self, number: int, then: Callable[[str, str], object]) -> None:
        with self._lock:
            for holder, claim in list(self._claims.items()):
                if claim.number == number:
                    del self._claims[holder]
                    then(claim.name, holder)
        self.on_change()

    def _give(self, name: str, holder: str) -> None:
        self._claims.pop(holder, None)
        others = {other: each for other, each in self._holders.items() if each != holder}
        self._save(others | {name: holder})

    def _save(self, holders: dict[str, str]) -> None:
        self._holders, self.error = holders, ""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            data = {"format": FORMAT, "version": VERSION, "seats": holders}
            write_atomically(self._path, compact_json(data))
        except OSError as error:
            self.error = (
                f"The seats could not be saved: {error.strerror}. After a restart, players may "
                "have to pick their characters again."
            )


def _hashed(device: str) -> str:
    return hashlib.sha256(device.encode(errors="replace")).hexdigest()


def _read(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        match parse_json(path.read_text("utf-8")):
            case {"format": kind, "version": version, "seats": dict(seats)} if kind == FORMAT:
                if version == VERSION:
                    return {name: str(holder) for name, holder in seats.items()}
                why = "It was saved by a newer release."
            case _:
                why = "It is not a list of seats."
    except ValueError as error:
        why = str(error)
    raise InputError(f"{path} cannot be read. {why} Delete it, and players pick their seats again.")
