"""A roster's columns, one for each field of a Fighter, and how their cells are read."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import BONUS, MINUS_SIGNS, Whole, Words
from novus_widgets.core.loading import read_data
from novus_widgets.core.table_writing import Cell
from novus_widgets.core.tables import heading_key, whole_number
from novus_widgets.core.wording import label
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.counts import COUNT, read_count
from novus_widgets.novus.roster.hits import ANY_HITS, HITS_COLUMNS, read_hits
from novus_widgets.novus.ruleset.rulebook import GAME

NEEDED = ("name", "hits", "attack_bonus", "defense", "base_damage", "armor")
# Zero is a likely value for these, but it changes results, so the reader says when it assumes it.
ZERO_IF_LEFT_OUT = ("strength_bonus", "ranks", "initiative")
NAME = Words(80)
AS_A_NOTE = " (note)"

# What people and their tools write in a cell that has no value.
_NOTHING = {"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null"}
_TOTALS = {"total", "totals", "grandtotal", "sum", "suma", "totales"}
_SKILL = re.compile(r"(.*?\S)[\s:=]+(\S ?\d+|\d)|(\D+)([+−-]\d+)")
YES_OR_NO = dict.fromkeys(("yes", "y", "true", "x", "1", "si"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)


class Column(NamedTuple):
    """How one field of a Fighter is read from a cell and written to one."""

    field: str
    title: str
    limit: Whole | Words | None
    choices: tuple[str, ...]
    is_flag: bool

    def read(self, cell: str) -> Any:
        if self.field == "skills":
            return read_skills(cell)
        if self.field == "count":
            return read_count(cell)
        if self.field in ("hits", "full_hits", "hits_left"):
            return read_hits(cell)
        if isinstance(self.limit, Whole):
            return whole_number(cell, self.limit)
        if self.is_flag:
            return _chosen(cell, YES_OR_NO, "Write yes or no.")
        if self.choices:
            options = {heading_key(choice): choice for choice in self.choices}
            return _chosen(cell, options, did_you_mean(cell, self.choices))
        return (self.limit or NAME).check(one_line(cell))

    def write(self, fighter: Fighter) -> Cell:
        value: Any = getattr(fighter, self.field)
        if self.field == "skills":
            return skills_text(value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return value if isinstance(value, int) else value or ""


def is_empty(cell: str) -> bool:
    return cell.translate(MINUS_SIGNS).lower() in _NOTHING


def is_total_word(cell: str) -> bool:
    return heading_key(cell) in _TOTALS


def one_line(cell: str) -> str:
    return re.sub("[\n\t\xa0]+", " ", cell)


def _chosen(cell: str, options: dict[str, Any], hint: str) -> Any:
    # The rulebook numbers Combat Training in Roman.
    key = heading_key(re.sub(r"(?i)(?<=\s)i{1,3}$", lambda roman: str(len(roman[0])), cell))
    if key not in options:
        raise InputError(f"{quoted(cell)} is not one of the choices. {hint}")
    return options[key]


def skills_text(skills: tuple[tuple[str, int], ...]) -> str:
    return "; ".join(f"{name} {bonus:+d}" for name, bonus in skills)


def read_skills(text: str) -> tuple[tuple[str, int], ...]:
    """Parse the skills in text such as "Stealth +5; First Aid +3"."""
    skills = []
    for entry in filter(None, map(str.strip, re.split(r"(?<=\d)\s?[;,\n](?!\d)", text))):
        if not (found := len(entry) <= 100 and _SKILL.fullmatch(entry)):
            raise InputError(
                f"{quoted(entry)} is not a skill with its bonus. Write: Stealth +5; First Aid +3"
            )
        name, bonus = filter(None, found.groups())
        skills.append((NAME.check(name.rstrip(" :=")), whole_number(bonus, BONUS)))
    return tuple(skills)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


@cache
def columns() -> dict[str, Column]:
    """Return the roster's columns by field name, with Name and Side first."""
    found = {}
    for name, field in Fighter.model_fields.items():
        parts = [*field.metadata, *_parts(field.annotation)]
        found[name] = Column(
            field=name,
            title=field.title or label(name),
            limit=next((part for part in parts if isinstance(part, Whole | Words)), None),
            choices=next((get_args(part) for part in parts if get_origin(part) is Literal), ()),
            is_flag=any(part is bool for part in parts),
        )
    del found["notes"]  # notes come from any columns that are not listed here
    return {"name": found["name"], "side": found["side"]} | found


@cache
def readable_columns() -> dict[str, Column]:
    """Return `columns`, and those that a file may have although a Fighter has no such field."""
    return columns() | {
        "count": Column("count", "Count", COUNT, (), False),
        "full_hits": Column("full_hits", "Full hits", ANY_HITS, (), False),
        "hits_lost": Column("hits_lost", "Hits lost", Whole(0, 20_000), (), False),
    }


class Match(NamedTuple):
    """The column that a heading names. A `loose` match is dropped if there is an exact one."""

    column: Column
    loose: bool


def _key(heading: str) -> str:
    return heading_key(heading) or heading.strip()  # "#" is all punctuation


@cache
def _headings() -> dict[str, Match]:
    written = read_data(GAME, "roster-columns.toml")
    found: dict[str, Match] = {}
    for name, column in readable_columns().items():
        own = (name, column.title, column.title.partition("(")[0], *written["usual"].get(name, ()))
        found |= {_key(each): Match(column, False) for each in own}
        found |= {_key(each): Match(column, True) for each in written["loose"].get(name, ())}
    return found


@lru_cache(maxsize=1024)
def match(heading: str) -> Match | None:
    """Return the column that a heading names. "Hit Points (HP)" may match by either part."""
    if note_heading(heading) != heading:
        return None
    whole = _headings().get(_key(heading))
    if whole or not (parts := re.fullmatch(r"(.{1,60}?)[(\[](.{1,60})[)\]]", heading)):
        return whole
    named = [found for part in parts.groups() if (found := _headings().get(heading_key(part)))]
    # In "Damage (x)" and "Attack (max)", the second part is no heading.
    named = named[:1] if len(named) == 2 and _is_vague(named[1]) else named
    if len({each.column for each in named}) != 1 or _is_vague(named[0]):
        return None
    return Match(named[0].column, loose=len(named) == 1)


def _is_vague(found: Match) -> bool:
    return found.loose and found.column.field in ("count", "encounter", "full_hits", "hits_left")


def heading_for_note(note: str) -> str:
    """Return the heading to write over a note, which is marked if it could be read as a field."""
    found = match(note)
    is_taken = found and found.column.field in ("count", "encounter", *HITS_COLUMNS)
    return note + AS_A_NOTE if is_taken or note_heading(note) != note else note


def note_heading(heading: str) -> str:
    """Return a note's own heading from the one that `heading_for_note` gave."""
    note = heading.removesuffix(AS_A_NOTE)
    return (
        note if note != heading and len(note) <= 80 and heading_for_note(note) != note else heading
    )


def near_miss(heading: str) -> Column | None:
    """Return the column whose heading this one seems to misspell."""
    if match(heading) or len(key := heading_key(heading)) < 5:
        return None
    known = [each for each, found in _headings().items() if not found.loose and each[0] == key[0]]
    close = get_close_matches(key, known, 1, 0.87)
    return _headings()[close[0]].column if close else None


def only_noted(heading: str) -> bool:
    """Return whether a heading speaks of a fighter's state, which a roster does not hold."""
    return _key(heading) in map(_key, read_data(GAME, "roster-columns.toml")["only_noted"])


def skill_named(heading: str) -> str:
    """Return the skill that a heading such as "Skill: Stealth" names, or "" if none."""
    found = re.fullmatch(r"(?i)skill[\s:_.-]+(.+)|(.+?)[\s_(]+skill\)?", heading[:200])
    return (found[1] or found[2]) if found else ""


def ambiguity(heading: str, cell: str, number: int) -> str:
    """Return why a number under a heading such as "Str" is ambiguous, or "" if it is not.

    Such a heading could mean the stat's value or its bonus.
    """
    has_sign = cell.translate(MINUS_SIGNS).startswith(("+", "-"))
    key = heading_key(heading)
    if key in ("str", "strength") and number > 5 and not has_sign:
        return "could be the stat's value. If it is the bonus, name the column Str Bonus."
    if key in ("con", "constitution") and (number <= 5 or has_sign):
        return "could be the stat's bonus. If it is the value, name the column Con Value."
    return ""
