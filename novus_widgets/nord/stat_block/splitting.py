"""Finds where each stat block of a text starts, and reads the lines at its top."""

import re
from itertools import pairwise
from typing import NamedTuple

from novus_widgets.nord.attack_line import masked
from novus_widgets.nord.stat_block.entries import ARMOR_CLASS, HIT_POINTS, INIT
from novus_widgets.nord.stat_block.text import folded
from novus_widgets.nord.stat_block.words import WORDS, kinds_in

_SIZE = "|".join(WORDS["sizes"].values())
_ALIGNMENT = "[lnc][gnebm]|n"
_SIZE_LINE = rf"\b(?:(?:{_ALIGNMENT})\s(?:{_SIZE})|(?:{_SIZE})\s(?:\(_*\)\s)?(?:{_ALIGNMENT}))\b"
_XP = r"\b(?:xp|px):?\s?\d[\d.,]*|\d[\d.,]{0,12}\s(?:xp|px)\b"
_INIT = rf"(?:{INIT})[.:]?\s?[+-]\s?\d"
_RATING = re.compile(r"\b(?:cr|vd):?\s?(\d{1,2}(?:/\d)?|-)")
_STARTS = re.compile(
    rf"(?P<rating>{_RATING.pattern})(?=.{{0,200}}?(?:{_XP}|{_SIZE_LINE}|{_INIT}))"
    rf"|{_SIZE_LINE}(?=.{{0,200}}?{_INIT})"
    r"|^armor class:? \d+\b(?!, touch)|\bcreature -?\d+$",  # these start blocks of other games
    re.DOTALL | re.MULTILINE,
)
_FIGURE = re.compile(rf"{_INIT}|\b(?:{ARMOR_CLASS}|{HIT_POINTS}):?\s?\d")
MOST_NAME = 70


def split_blocks(text: str) -> list[str]:
    """Split cleaned text into its stat blocks. Text in which none is found counts as one."""
    plain = folded(masked(text))
    starts = [0]
    found = list(_STARTS.finditer(plain))
    for previous, each in pairwise(found):
        if _FIGURE.search(plain, previous.start(), each.start()):
            starts.append(_start_of_name(text, each, previous.end()))
    return [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]


def seems_a_block(text: str) -> bool:
    """Whether cleaned text is a stat block or part of one, and not just a GM's notes."""
    plain = folded(masked(text))
    return bool(_STARTS.search(plain) or re.search(rf"{_INIT}|\bcmd \d|\btouch \d", plain))


def _start_of_name(text: str, found: re.Match[str], least: int) -> int:
    """Return where the line with the name starts, given the first sign of a new block."""
    start = max(text.rfind("\n", least, found.start()) + 1, least)
    if found.start() - start > 2 * MOST_NAME:  # the blocks have lost their line breaks
        words = re.search(
            r"(?:[A-ZÀ-Þ][^\s\d]* ){0,5}$", text[found.start() - MOST_NAME : found.start()]
        )
        return found.start() - len(words[0] if words else "")
    if found["rating"] and start < found.start():
        return start
    start, below = max(text.rfind("\n", least, start - 1) + 1, least), start
    if re.search(r"[+-]\d", text[start:below]):  # it has no name, and this line ends another block
        return below
    if re.match(_XP, folded(text[start : start + 30])):
        return max(text.rfind("\n", least, start - 1) + 1, least)
    return start


class Top(NamedTuple):
    """What the lines above Init say. A part that they lack is ""."""

    name: str
    cr: str
    size: str
    subtypes: str


def read_top(text: str) -> Top:
    plain = folded(masked(text))
    ratings = list(_RATING.finditer(plain)) or list(_RATING.finditer(folded(text)))
    if ratings:
        above, below = text[: ratings[-1].start()], plain[ratings[-1].end() :]
        name = above.rstrip("\n (,:-").rpartition("\n")[2]
    else:
        sign = re.search(f"{_XP}|{_SIZE_LINE}", plain)
        above = text[: sign.start()] if sign else text.rstrip().rpartition("\n")[0]
        name, below = above.strip().partition("\n")[0], plain
    beside_alignment = re.findall(_SIZE_LINE, below) or re.findall(_SIZE_LINE, plain)
    sizes = beside_alignment or re.findall(rf"\b(?:{_SIZE})\b", below)
    return Top(
        _tidy_name(name),
        ratings[-1][1] if ratings else "",
        kinds_in(sizes[-1], "sizes")[0] if sizes else "",
        " ".join(re.findall(r"\(([^()]*)\)", text[len(text) - len(below) :])[-1:]),
    )


def _tidy_name(name: str) -> str:
    # Without line breaks, a description runs on into the name.
    name = re.split(r"(?:(?<=[a-z]{4})|(?<=\)))[.!?] ", name.strip(" \"'"))[-1][-MOST_NAME:].strip()
    if name.replace("x", "").isupper():  # an x may stand by a number, as in "2 x OGRE"
        return re.sub(r"[^\W\d_][\w']*", lambda word: word[0].capitalize(), name)
    return name
