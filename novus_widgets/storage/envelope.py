"""The stored form of a history: JSON with a header on its first line, and a step on each other."""

import re
from contextlib import suppress
from hashlib import blake2s
from typing import Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole, Words
from novus_widgets.core.json_text import compact_json, parse_json
from novus_widgets.core.text_files import check_size, decode
from novus_widgets.storage.history import Held, History, HistoryStep
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label
from novus_widgets.storage.revision import Revision

TITLE = Words(80)
HEADER_ROOM = 4000  # bytes
LATEST = 1e11  # seconds; no clock that is set right reads more


def digest(data: bytes) -> str:
    """Return a short hash of the data."""
    return blake2s(data, digest_size=8).hexdigest()


def to_bytes(kind: Kind[Held], history: History[Held], label: Label | None = None) -> bytes:
    """Return the stored form of a history. A file for downloading has no `label`."""
    history = kind.stored_part(history)
    head = {
        "format": kind.format,
        "version": kind.version,
        "title": kind.title(history.present.value),
        "undone": history.undone,
    }
    if label:
        head |= vars(label) | {"revision": dict(label.revision.writers)}
    lines = b",\n".join(step.line for step in history.steps)
    return b'%b,"steps":[\n%b\n]}\n' % (compact_json(head)[:-1], lines)


def label_in(start: bytes, saved: float) -> Label | None:
    """Return the label in a stored history's first bytes. `saved` serves if it has no time."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        head = parse_json(start.partition(b"\n")[0].decode() + "]}")
        title = TITLE.check(head["title"])
        if "digest" not in head:
            return Label(title, saved)
        slots = head["slots"] if "slots" in head else {head["origin"]: 0}  # as release 2 had it
        return Label(
            title,
            head["saved"] if 0 < head["saved"] < LATEST else saved,
            str(head["digest"]),
            Revision.from_data(head.get("revision", {})),
            {str(slot): Whole(0, 10**12).check(number) for slot, number in slots.items()},
            str(head.get("replaced", "")),
        )
    return None


def time_of(step: HistoryStep[Any]) -> float | None:
    """Return when a step of a log was made, if it says. The time is only for display."""
    time = parse_json(step.line.decode()).get("time")
    return time if type(time) in (int, float) and 0 < time < LATEST else None


def version_in(data: bytes) -> int | None:
    """Return the format version of a stored history, which is the first one that it names."""
    found = re.search(rb'"version"\s*:\s*(\d{1,9})', data)
    return int(found[1]) if found else None


def from_bytes(kind: Kind[Held], data: bytes, encoding: str | None = None) -> History[Held]:
    """Read a stored history, or raise an InputError that says what is wrong with it."""
    check_size(len(data), kind.most_bytes)
    try:
        whole = parse_json(decode(data, encoding).text)
    except InputError as error:
        raise InputError(f"This file is damaged, or is not a saved {kind.noun}. {error}") from None
    if not isinstance(whole, dict) or whole.get("format") != kind.format:
        raise InputError(f"This file is not a saved {kind.noun}.")
    version = whole.get("version")
    if type(version) is int and version > kind.version:
        raise InputError(
            f"This {kind.noun} was saved by a newer release (format {quoted(version)}; this one "
            f"reads {kind.version}). Update novus-widgets to open it."
        )
    steps: list[HistoryStep[Held]] = []
    where = ""
    try:
        Whole(1, kind.version).check(version, "version")
        stored = list_of(dict, whole.get("steps"), "steps")
        Whole(1, kind.most_steps).check(len(stored), "the number of steps")
        undone = Whole(0, len(stored) - 1).check(whole.get("undone"), "undone")
        read = kind.step_reader(TITLE.check(whole.get("title"), "title"))
        for number, step in enumerate(stored, 1):
            where = f" at step {number}"
            steps.append(HistoryStep(read(step), compact_json(step), step.get("swap") is True))
    except InputError as error:
        raise InputError(f"This saved {kind.noun} is damaged{where}. {error.problems[0]}") from None
    return History(tuple(steps), undone)


def list_of(kind: type, given: Any, field: str) -> list[Any]:
    """Return `given`, after checking that it is a list whose items are all of this type."""
    if isinstance(given, list) and all(type(item) is kind for item in given):
        return given
    raise InputError(f"cannot be {quoted(given)}.", field=field)
