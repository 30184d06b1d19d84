"""Splits a stat block's attack line, such as "maul +9 (2d6+7/×3) or 2 claws +9 (1d6+5)"."""

import re
from typing import NamedTuple

_NUMBER_WORDS = {
    word: number
    for words in ("two three four five six seven eight", "dos tres cuatro cinco seis siete ocho")
    for number, word in enumerate(words.split(), 2)
}
_MODE = r"(?:melee|ranged|incorporeal|touch|(?:de )?toque|cuerpo a cuerpo|c/c|a distancia)"
_JOINT = r"(?:[,;.]|(?:or|and|plus|o|u|y|e)(?![^\W\d]))"
_ENDS = rf"(?= ?(?:{_JOINT}|$))"
_BRACKET = r" ?\((?P<damage>_*)\)"
_ATTACK = re.compile(
    rf"(?P<bonuses>[+-] ?\d{{1,3}}(?: ?/ ?[+-]? ?\d{{1,3}}){{0,20}})(?P<mode>(?: {_MODE}){{0,3}})"
    rf"(?:{_BRACKET}(?P<after> (?:plus|m[aá]s) [^\d,;()+]{{1,60}}?{_ENDS})?|{_ENDS})"
    rf"|\(_*\){_ENDS}",
    re.IGNORECASE,
)
_START = re.compile(rf"(?: ?{_JOINT})* ?", re.IGNORECASE)


class PrintedAttack(NamedTuple):
    """One attack of a line. A swarm's has no bonuses, since it makes no roll."""

    text: str
    name: str
    number: int  # the 2 of "2 claws"
    bonuses: tuple[int, ...]
    mode: str  # words after the bonus, such as "ranged touch"
    damage: str
    is_alternative: bool  # it follows an "or"

    @property
    def is_touch(self) -> bool:
        return bool(
            re.search(
                r"(?i)\b(?<!ghost )(touch(es)?|toques?)\b(?! fantasmal)", f"{self.name} {self.mode}"
            )
        )


def masked(text: str) -> str:
    """Return the text with underscores for all that is inside round brackets.

    A bracket that is never closed hides nothing.
    """
    letters, opened = list(text), []
    spans: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.start()))
    for start, end in spans:
        letters[start:end] = "_" * (end - start)
    return "".join(letters)


def split_attacks(line: str) -> tuple[list[PrintedAttack], str]:
    """Return a line's attacks, and any text after the last. Minus signs must be hyphens."""
    line = " ".join(line.split())
    attacks, place = [], 0
    for found in _ATTACK.finditer(masked(line)):
        joint = _START.match(line, place, found.start())
        start = joint.end() if joint else place
        name, number = line[start : found.start()].strip(), 1
        first, _, rest = name.partition(" ")
        if rest and (re.fullmatch(r"[0-9]{1,3}", first) or first.lower() in _NUMBER_WORDS):
            name, number = rest, _NUMBER_WORDS.get(first.lower()) or int(first)
        bonuses = re.findall(r"[+-]?\d+", (found["bonuses"] or "").replace(" ", ""))
        attacks.append(
            PrintedAttack(
                text=line[start : found.end()],
                name=name,
                number=number,
                bonuses=tuple(map(int, bonuses)),
                mode=(found["mode"] or "").strip().lower(),
                damage=line[slice(*found.span("damage"))].strip() + (found["after"] or ""),
                is_alternative=bool(re.search(r"(?i)\b(or|o|u)(?![^\W\d])", line[place:start])),
            )
        )
        place = found.end()
    return attacks, line[place:].strip(" ,;.")
