"""Finds a stat block's headings, such as "AC" and "Melee", and the text that follows each.

Line breaks count for little, since a PDF adds them and some pages lose them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from novus_widgets.nord.attack_line import masked
from novus_widgets.nord.stat_block.text import folded, one_line

# The patterns are for folded text. A space in one stands for a space or a line break.
INIT = r"init(?:iative)?|ini(?:c|ciativa)?"
ARMOR_CLASS = r"ac|ca|armor class|clase de armadura"
HIT_POINTS = r"hp|hit points|pg|pv|puntos de golpe"
ABILITY_NAMES = (
    "str(?:ength)?|fue(?:rza)?",
    "dex(?:terity)?|des(?:treza)?",
    "con(?:stitu[tc]ion)?",
    "int(?:ell?igenc(?:e|ia))?",
    "wis(?:dom)?|sab(?:iduria)?",
    "cha(?:risma)?|car(?:isma)?",
)
_BASE_ATTACK = r"base at(?:k|tack)(?: bonus)?|bab|at(?:aque|q)?\.? base|ab"
_SCORES = r"[^a-z]{1,12}(?:[a-z/]{1,3}[^a-z]{1,4})?".join(f"(?:{x})" for x in ABILITY_NAMES[1:])
_BONUS, _NUMBER = r"[+-]? ?\d", r"\d"


class Heading(NamedTuple):
    key: str
    words: str
    before: str = ""  # what must follow it; a heading without this must have a capital letter


HEADINGS = (
    Heading("Init", INIT, _BONUS),
    Heading("Senses", "senses|sentidos"),
    Heading("Aura", "auras?"),
    Heading("AC", ARMOR_CLASS, _NUMBER),
    Heading("hp", HIT_POINTS, _NUMBER),
    Heading("Fort", "fort(?:itude|aleza)?|for", rf"{_BONUS}.{{0,90}}?\bref"),
    Heading("Defenses", "defensive abilities|(?:aptitudes|capacidades|habilidades) defensivas"),
    Heading("DR", "dr|rd", _NUMBER),
    Heading("Immune", "immun(?:e|ities|ity)|inmun(?:e|idad|idades)"),
    Heading("SR", "sr|rc|resistencia a (?:los )?conjuros", _NUMBER),
    Heading("Resist", "resist(?:ances?|encias?|e)?(?![a-z]* (?:vs|to negative|energy))"),
    Heading("Weaknesses", "weakness(?:es)?|debilidad(?:es)?|vulnerabilidad(?:es)?|vulnerable"),
    Heading("Speed", "speed|spd|vel(?:ocidad)?|movimiento", r"(?:[a-z]+ )?\d"),
    Heading("Melee", "melee|cuerpo a cuerpo|c/c|cac"),
    Heading("Ranged", "ranged|a distancia|distancia"),
    Heading("Space", "space|espacio", _NUMBER),
    Heading("Reach", "reach|alcance", _NUMBER),
    Heading("Special Attacks", "special attacks?|ataques? especial(?:es)?|offensive abilities"),
    Heading(
        "Spells",
        r"spell-? ?like abilities|(?:spells|extracts) (?:known|prepared)|psychic magic"
        r"|aptitudes sortilegas|(?:conjuros|extractos) (?:conocidos|preparados)",
    ),
    Heading(
        "Tactics",
        "(?:before|during) combat|base statistics|morale|(?:antes del|durante el) combate"
        "|estadisticas bas(?:e|icas)",
    ),
    Heading("Str", ABILITY_NAMES[0], rf"[\d-].{{0,20}}?{_SCORES}"),
    Heading("Base Atk", _BASE_ATTACK, _BONUS),
    Heading("CMB", "cmb|bmc", r"[+\d-]|n/a"),
    Heading("CMD", "cmd|dmc", r"[+\d-]|n/a"),
    Heading("Feats", "feats?|dotes?"),
    Heading("Special Abilities", "special abilities|(?:aptitudes|habilidades) especiales"),
    Heading("Skills", "skills|habilidades"),
    Heading("SQ", "sq|cualidades especiales"),
    Heading("Languages", "languages?|idiomas?"),
    Heading("Gear", "(?:combat |other )?gear|equipo"),
    Heading("Ecology", "ecology|environment|ecologia|entorno"),
    Heading("Section", "defen[sc]es?|offen[sc]e|statistics|defensa|ataque|ofensiva|estadisticas"),
    Heading("Tactics", "tactics|tacticas?"),
)
_PROSE = ("Special Abilities", "Ecology")
_IN_ANY_NUMBER = ("Spells", "Section", "Gear", "Tactics", *_PROSE)
_BEFORE_FEATS = ("Melee", "Ranged", "Tactics", "Aura", "Senses", "Resist", "Weaknesses", "Immune")


def _pattern(index: int, heading: Heading) -> str:
    follows = rf"(?=[.:]? ?(?:{heading.before}))" if heading.before else ""
    return f"(?P<h{index}>{heading.words}){follows}[.:]?".replace(" ", r"\s")


_ANY_HEADING = re.compile("|".join(map(_pattern, range(len(HEADINGS)), HEADINGS)), re.DOTALL)
# The creature's own scores are the ones that Base Atk follows.
_STATISTICS = re.compile(
    rf".{{0,20}}?{_SCORES}[^a-z]{{1,12}}(?:{_BASE_ATTACK})[.:]? ?{_BONUS}".replace(" ", r"\s"),
    re.DOTALL,
)


class Entry(NamedTuple):
    """A heading's key in `HEADINGS`, the heading as it is printed, and the text after it."""

    key: str
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


class Entries(NamedTuple):
    """A stat block's parts. `top` is what stands before the first heading, with its line breaks."""

    top: str
    found: tuple[Entry, ...]

    def every(self, *keys: str) -> list[Entry]:
        return [each for each in self.found if each.key in keys]

    def text(self, key: str) -> str:
        """Return the text after the first heading with this key, or "" if there is none."""
        return next((each.text for each in self.every(key)), "")

    @property
    def repeated(self) -> list[Entry]:
        """The entries whose heading has come before, although it should come once."""
        keys = [each.key for each in self.found]
        return [
            each
            for place, each in enumerate(self.found)
            if each.key in keys[:place] and each.key not in _IN_ANY_NUMBER
        ]


def read_entries(text: str) -> Entries:
    """Split a cleaned stat block at its headings."""
    marks = list(_headings(text))
    ends = [start for _, start, _ in marks[1:]] + [len(text)]
    found = (
        Entry(key, one_line(text[start:middle]), one_line(text[middle:end]).strip(" ,;"))
        for (key, start, middle), end in zip(marks, ends, strict=False)
    )
    return Entries(text[: marks[0][1]] if marks else text, tuple(found))


def _headings(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the key, start and end of each heading, but not of the same words in running text."""
    plain, place = folded(masked(text)), 0
    seen: list[str] = []
    while found := _ANY_HEADING.search(plain, place):
        heading = HEADINGS[int(str(found.lastgroup)[1:])]
        start, end = found.span()
        place = start + 1
        if _is_heading(heading, text, start, end) and _is_in_place(heading, seen, text, found):
            if heading.key == "Spells":
                start -= len(_class_before(text[max(start - 40, 0) : start]))
            seen.append(heading.key)
            place = end
            yield heading.key, start, end


def _class_before(text: str) -> str:
    """Return the class or other word that starts a heading such as "Cleric Spells Prepared"."""
    found = re.search(r"\b[A-Z][a-z]+ \Z", text)
    return found[0] if found else ""


def _is_heading(heading: Heading, text: str, start: int, end: int) -> bool:
    """Whether the words are set as a heading is."""
    words, previous, rest = text[start:end], text[start - 1 : start], text[end : end + 30]
    starts_line = previous in ("", "\n")
    # Text that has lost its line breaks can have a capital straight after a word: "sizeSTATISTICS".
    is_inside_a_word = previous.isalpha() and not (previous.islower() and words[0].isupper())
    if is_inside_a_word and not text.endswith(("DEFENSE", "OFFENSE", "STATISTICS"), 0, start):
        return False
    if (
        (words[-1] + rest[:1]).isalpha()
        and rest
        and not (words[-1].islower() and rest[0].isupper())
    ):
        return heading.key == "Section" and rest.startswith(("AC", "Speed", "Str"))
    if heading.key == "Section" or heading.words.startswith("tactics"):
        is_alone = starts_line and rest[:1] in ("", "\n")
        leads_on = re.match(r"(?i)\s?(AC|CA|Speed|Velocidad|Str|Fue|Before|During)\b", rest)
        is_loud = words.isupper() and not text.isupper()
        return bool(is_alone or is_loud or (words[0].isupper() and leads_on))
    if heading.key in ("Melee", "Ranged"):  # the same words can follow an attack's bonus
        has_name = not re.match(r"(?i)\s?([(,;]|(touch|attack)s?\s?[(,;])", rest)
        return has_name and (words[0].isupper() or starts_line)
    if words[0].isupper() or heading.key == "hp" or (heading.before and starts_line):
        return True
    follows_one = starts_line or text[max(start - 2, 0) : start] == "; "
    return (follows_one and words.endswith(":")) or (
        text.islower() and (follows_one or bool(heading.before))
    )


def _is_in_place(heading: Heading, seen: list[str], text: str, found: re.Match[str]) -> bool:
    """Whether a heading can come after those that were seen."""
    key, last = heading.key, seen[-1] if seen else ""
    if not seen:  # a description may stand above the block
        has_dice = re.match(r"\s?\d+\s\(", text[found.end() :][:10])  # unlike the page in "pg. 12"
        return key in ("Init", "AC", "Fort", "Str", "Base Atk") or bool(key == "hp" and has_dice)
    if last == "Tactics":  # its "Base Statistics" repeat other headings, with other numbers
        if key == "Section":
            return text[found.start()].isupper()
        return key == "Str" and bool(_STATISTICS.match(found.string, found.end()))
    if last in _PROSE and "CMD" in seen:
        is_another = key == "AC" and re.match(r"\s?\d+,\s(touch|toque)", text[found.end() :][:20])
        return bool(is_another) or (key in _PROSE and key not in seen)
    if "Feats" in seen and key in _BEFORE_FEATS:  # as in the feat Ranged Trip
        return key in ("Melee", "Ranged", "Tactics") and not text[found.end() :][1:2].isupper()
    # "Speed 10" and the like also stand inside the text of other entries.
    return text[found.start()].isupper() or key not in seen
