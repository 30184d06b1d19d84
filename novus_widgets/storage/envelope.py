"""The stored form of a history: JSON with a header on its first line, and a step on each other."""

import re
from contextlib import suppress
from hashlib import blake2s
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole, Words
from novus_widgets.core.json_text import compact_json, parse_json
from novus_widgets.core.text_files import check_size, decode
from novus_widgets.storage.history import Held, History, HistoryStep
from novus_widgets.storage.kinds import Kind

TITLE = Words(80)
HEADER_ROOM = 2000  # bytes
LATEST = 1e11  # seconds; no clock that is set right reads more


class Label(NamedTuple):
    """What a list needs of a stored history. One from the first release has only the first two."""

    title: str
    saved: float  # when; each save of one history has a later time than the last
    origin: str = ""  # stands for the widget that saved it
    digest: str = ""  # stands for its present value


def digest(data: bytes) -> str:
    return blake2s(data, digest_size=8).hexdigest()


def to_bytes(kind: Kind[Held], history: History[Held], label: Label | None = None) -> bytes:
    history = kind.stored_part(history)
    head = {
        "format": kind.format,
        "version": kind.version,
        "title": kind.title(history.present.value),
        "undone": history.undone,
    } | (label._asdict() if label else {})
    lines = b",\n".join(step.line for step in history.steps)
    return b'%b,"steps":[\n%b\n]}\n' % (compact_json(head)[:-1], lines)


def label_in(start: bytes, saved: float) -> Label | None:
    """The label in a stored history's first bytes. `saved` stands in where it has no time."""
    with suppress(ValueError, LookupError, TypeError):
        head = parse_json(start.partition(b"\n")[0].decode() + "]}")
        if 0 < head.get("saved", 0) < LATEST:
            return Label(
                TITLE.check(head["title"]), head["saved"], str(head["origin"]), str(head["digest"])
            )
        return Label(TITLE.check(head["title"]), saved)
    return None


def version_in(data: bytes) -> int | None:
    """Return the format version of a stored history, which is the first one that it names."""
    found = re.search(rb'"version"\s*:\s*(\d{1,9})', data)
    return int(found[1]) if found else None


def from_bytes(kind: Kind[Held], data: bytes, encoding: str | None = None) -> History[Held]:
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
    if isinstance(given, list) and all(type(item) is kind for item in given):
        return given
    raise InputError(f"cannot be {quoted(given)}.", field=field)
