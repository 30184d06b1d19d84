"""Finds notation that others, such as Roll20, read differently, and how to write their meaning."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import counted
from novus_widgets.dice.grammar import (
    COMPARISON,
    LABEL,
    MODIFIERS,
    normalized,
    unlabeled,
    without_face_comparisons,
)
from novus_widgets.dice.notation import Formula
from novus_widgets.dice.pools import Pool
from novus_widgets.dice.reading import parse_part
from novus_widgets.whatif.one_line import read_line

MOST_OFFERED = 3

_POOL = re.compile(rf"[0-9]*\s*d\s*(?:[0-9]+|%)(?:\s*(?:{'|'.join(MODIFIERS.values())}|{LABEL}))*")
_LAST_NUMBER_DIVIDED = re.compile(
    r"\s*(?P<sum>[^/÷<>=]*d[0-9%f][^/÷<>=]*[+-]\s*(?P<number>[0-9]+)\s*)[/÷]"
)
_TIMES = re.compile(r"\s*x\s*([0-9]+)")
_REPEATS = re.compile(r"\s*(([0-9]+)\s*x\s*)")
_FACES_AFTER_A_LIMIT = re.compile(rf"({COMPARISON})([0-9]+)")
_FACES = {
    ">=": "{} or more", ">": "more than {}", "=": "{}", "<": "less than {}", "<=": "{} or less",
}  # fmt: skip
_COMPARED_WITH = re.compile(rf"\s*({COMPARISON})\s*([0-9]+)")
_SIGNS = {"at least": ">=", "more than": ">", "exactly": "=", "less than": "<", "at most": "<="}
# Roll20 has no strict comparison.
_IN_ROLL20 = {">": ">=", "≥": ">=", "<": "<=", "≤": "<="}


class OtherReading(NamedTuple):
    """How another roller reads a line.

    `words` explain the difference, and `line` is our notation for their meaning, or "" if we have
    none.
    """

    words: str
    line: str

    def __str__(self) -> str:
        return f"{self.words} For that, write {self.line}" if self.line else self.words


class _Change(NamedTuple):
    """An edit that gives the other reading: `line[start:end]` becomes `new`.

    `new` is None if our notation cannot express that reading.
    """

    words: str
    start: int = 0
    end: int = 0
    new: str | None = None


def line_of(formula: Formula) -> str:
    """Return the one-line what-if that asks this formula."""
    if formula.target is None:
        return formula.text
    return f"{formula.text} {_SIGNS[formula.goal]} {formula.target}"


def other_readings(line: str) -> list[OtherReading]:
    """Return the other readings of a line, leaving out those that would not be a valid roll."""
    found: dict[str, OtherReading] = {}
    outside = without_face_comparisons(line)
    for written in _POOL.finditer(normalized(line)):
        if not outside[written.start() : written.end()].strip():
            continue  # it is part of a label
        with suppress(InputError):
            ((_, pool),) = parse_part(line, *written.span()).pools
            assert isinstance(pool, Pool)
            for words, start, end, new in _changes(pool, written):
                other = "" if new is None else (line[:start] + new + line[end:]).strip()
                if len(found) < MOST_OFFERED and (new is None or _is_readable(other)):
                    found.setdefault(words, OtherReading(words, other))
    return [*_whole_sum_divided(line), *found.values()]


def _whole_sum_divided(line: str) -> Iterator[OtherReading]:
    """Yield the reading of "1d8+3/2" in which the dice are divided too."""
    if found := _LAST_NUMBER_DIVIDED.match(unlabeled(line)):
        start, end = found.span("sum")
        other = f"{line[:start]}({line[start:end].strip()}){line[end:]}".strip()
        if _is_readable(other):
            words = f"Here only the {found['number']} is divided. You may mean the whole sum."
            yield OtherReading(words, other)


def _is_readable(line: str) -> bool:
    try:
        read_line(line)
    except InputError:
        return False
    return True


def _changes(pool: Pool, written: re.Match[str]) -> Iterator[_Change]:
    source, (start, end) = written.string, written.span()
    text = re.sub(LABEL, lambda label: " " * len(label[0]), written[0])
    text = text.rstrip()
    yield from _multiplier_changes(pool, written)
    if comparison := _COMPARED_WITH.match(source, end):
        yield from _comparison_changes(pool, text, start, comparison)
    if "!" not in text and "ro" not in text:  # Foundry has neither
        yield from _foundry_reroll_changes(pool, text, written)
    if strict := re.search(r"(?<!r)ro?\s*([<>])\s*([0-9]+)", text):
        words = f"Here {strict[1]}{strict[2]} does not reroll a {strict[2]}. Roll20 does."
        yield _Change(words, start + strict.end(1), start + strict.end(1), "=")
    count = re.search(MODIFIERS["COUNT"], text)
    # Several small dice with >= or <= are plainly counted: Roll20 writes neither sign.
    if count and (pool.number == 1 or pool.sides == 20 or not re.search("[<>]=|[≤≥]", count[0])):
        words = "Here cs counts successes. In Roll20 it only marks criticals, and dice add up."
        yield _Change(words, start + count.start(), start + count.end(), "")
    if digits := re.fullmatch(r"\s*1?\s*d\s*(66|666|88)", text):
        die, places = f"d{digits[1][0]}", range(len(digits[1]) - 1, 0, -1)
        words = (
            f"Here d{digits[1]} is one die with {digits[1]} sides. "
            f"Many games mean a {die} for each digit of the result."
        )
        summed = " + ".join([*(f"{die}*{10**place}" for place in places), die])
        first = start + len(text) - len(text.lstrip())
        yield _Change(words, first, start + len(text), f"({summed})")


def _multiplier_changes(pool: Pool, written: re.Match[str]) -> Iterator[_Change]:
    source, (start, end) = written.string, written.span()
    if repeats := _REPEATS.fullmatch(source, 0, start):
        words = (
            f"Here {repeats[2]}x multiplies one roll. Elsewhere it often asks for {repeats[2]} "
            "separate rolls, each with the same odds as a single roll."
        )
        yield _Change(words, repeats.start(1), start, "")
    if not (times := _TIMES.match(source, end)):
        return
    ours = f"Here x{times[1]} multiplies."
    if limited := _FACES_AFTER_A_LIMIT.match(source, times.end()):
        most = counted(int(times[1]), "time")
        faces = _faces(limited[1], limited[2])
        yield _Change(f"{ours} In Foundry, dice that show {faces} explode, at most {most} in all.")
    else:
        words = f"{ours} In Foundry it makes a {times[1]} explode."
        yield _Change(words, *times.span(), None if pool.rerolls else f"x={times[1]}")


def _foundry_reroll_changes(pool: Pool, text: str, written: re.Match[str]) -> Iterator[_Change]:
    """Yield the ways in which Foundry's rerolls differ from ours.

    Foundry applies each modifier in turn, where we apply them all to every throw.
    """
    rerolls = list(re.finditer(MODIFIERS["REROLL"], text))
    if not rerolls:
        return
    once = [each for each in rerolls if not each[0].startswith("rr")]
    if len(rerolls) > 1 or pool.explosion:
        yield _Change(
            "Here every throw is rerolled for as long as a named face comes up, extra dice too. "
            "Foundry applies each modifier in turn, so a later one can bring such a face back"
            + (", and its r rerolls only once." if once else ".")
        )
    elif re.search("r[0-9]+$", text) and _FACES_AFTER_A_LIMIT.match(written.string, written.end()):
        yield _Change(
            "Here the number after r is the face to reroll. In Foundry, if a comparison follows "
            "that number, it limits how many dice are rerolled."
        )
    elif once:
        words = "Here r rerolls for as long as the face comes up. In Foundry it rerolls once."
        at = written.start() + once[0].start()
        yield _Change(words, at, at + 1, "ro")


def _faces(sign: str, face: str) -> str:
    """Return the faces that a comparison names, in words."""
    return _FACES[sign.replace("≥", ">=").replace("≤", "<=")].format(face)


def _comparison_changes(
    pool: Pool, text: str, start: int, comparison: re.Match[str]
) -> Iterator[_Change]:
    sign, face = _IN_ROLL20.get(comparison[1], comparison[1]), comparison[2]
    ours = f"Here the total is compared with {face}."
    if explosion := re.search(r"(!!?|‼|x)$", text):
        roller, sign = ("Foundry", comparison[1]) if explosion[1] == "x" else ("Roll20", sign)
        words = f"{ours} In {roller}, each die that shows {_faces(sign, face)} explodes."
        is_in_turn = roller == "Foundry" and pool.rerolls
        new = None if is_in_turn else f"x{sign}{face}"
        yield _Change(words, start + explosion.start(), comparison.end(), new)
    elif pool.kept(pool.number) > 1:
        words = f"{ours} Roll20 counts the dice that show {_faces(sign, face)}."
        yield _Change(words, *comparison.span(), f"cs{sign}{face}")
    elif comparison[1] in "<>":
        words = f"Here a {face} fails {comparison[1]}{face}. In Roll20 it succeeds."
        yield _Change(words, *comparison.span(1), sign)
