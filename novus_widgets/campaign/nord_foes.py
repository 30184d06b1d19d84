"""Reads a Nord campaign's foes: text files of pasted stat blocks.

A line "Encounter: The mill" starts an encounter, and a file with no such line is one encounter.
A line "3 x Goblin" gives the number of a creature whose block is pasted in any of the files.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from novus_widgets.campaign.files import FileReader
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import capital
from novus_widgets.nord.character import Character
from novus_widgets.nord.stat_block.reading import read_cleaned_block
from novus_widgets.nord.stat_block.splitting import read_top, seems_a_block, split_blocks
from novus_widgets.nord.stat_block.text import cleaned, folded

MOST_BYTES = 500_000
MOST_FOES = 1000
_COUNT = Whole(0, 100)

_ENCOUNTER = re.compile(r"(?i)(?:encounter|encuentro)(?: \w{1,3})? ?: ?(.*)")
_NAME = r"(?P<name>[^\W\d][^;:+/]{0,79}?)"
_COUNTED = [
    re.compile(rf"(?:- )?{pattern}\.?", re.IGNORECASE)
    for pattern in (rf"(?P<count>\d{{1,9}}) ?[x×] {_NAME}", rf"{_NAME} [x×] ?(?P<count>\d{{1,9}})")
]
# These could be any line of a block, so they count only with the name of a pasted creature.
_PERHAPS_COUNTED = [
    re.compile(rf"(?:- )?{pattern}\.?")
    for pattern in (rf"(?P<count>\d{{1,9}}) {_NAME}", rf"{_NAME} \((?P<count>\d{{1,9}})\)", _NAME)
]


@dataclass
class _Part:
    """The lines of a file from one encounter's line to the next. `name` is "" above the first."""

    file: str
    name: str
    lines: list[str] = field(default_factory=list)
    pasted: list[tuple[Character, int]] = field(default_factory=list)


def read_foes(files: FileReader, names: Iterable[str]) -> dict[str, list[Character]]:
    """Return the foes of each encounter. Errors and doubts go to `files`."""
    parts: list[_Part] = []
    for name in names:
        with files.reading(name):
            if (text := files.text(name, MOST_BYTES)).strip():
                parts += _parts(name, text)
            else:
                files.note(name, None, "It is empty, so it gives no foes.")
    for part in parts:
        part.pasted = list(_pasted(files, part))
    if files.errors:  # a block that was not read would be reported again by each line that names it
        return {}
    known = [creature for part in parts for creature, _ in part.pasted]
    encounters: dict[str, list[Character]] = {}
    for part in (each for each in parts if each.name):
        name = next((each for each in encounters if folded(each) == folded(part.name)), part.name)
        with files.reading(part.file):
            encounters.setdefault(name, []).extend(_foes(part, known))
            if sum(map(len, encounters.values())) > MOST_FOES:
                raise InputError(f"A campaign can have at most {MOST_FOES:,} foes.")
        if files.errors:
            return {}
    used = {each.name for foes in encounters.values() for each in foes}
    for part in parts:
        unused = (each.name for each, _ in part.pasted if each.name not in used)
        files.note(part.file, None, *(f"{each} is in no encounter." for each in unused))
    return {name: foes for name, foes in encounters.items() if foes}


def _parts(file: str, text: str) -> list[_Part]:
    parts = [_Part(file, "")]
    for line in cleaned(text).split("\n"):
        if found := _ENCOUNTER.fullmatch(line):
            if not found[1]:
                raise InputError('An encounter needs a name, as in "Encounter: The mill".')
            parts.append(_Part(file, found[1][:80]))
        else:
            parts[-1].lines.append(line)
    if len(parts) == 1:
        parts[0].name = capital(re.sub(r"[-_]", " ", PurePath(file).stem))[:80]
    return parts


def _counted(text: str, patterns: list[re.Pattern[str]]) -> tuple[str, int | None] | None:
    """Return the name and the number in text such as "3 x Goblin"."""
    for found in filter(None, (each.fullmatch(text) for each in patterns)):
        number = found.groupdict().get("count")
        return found["name"], int(number) if number else None
    return None


def _is_count(line: str) -> bool:
    return bool(_counted(line, _COUNTED)) and not read_top(line).cr


def _checked(count: int, name: str) -> int:
    return _COUNT.check(count, f"the number of {quoted(name)}")


def _pasted(files: FileReader, part: _Part) -> Iterator[tuple[Character, int]]:
    """Yield each creature whose block is in a part, with the number that stands by its name."""
    for block in split_blocks("\n".join(line for line in part.lines if not _is_count(line))):
        if not seems_a_block(block):
            continue
        top = read_top(block[:2000].partition("Init")[0]).name or block.partition("\n")[0]
        with files.reading(f"{part.file}, {quoted(top)}"):
            creature = read_cleaned_block(block)
            name, count = _counted(creature.name, _COUNTED + _PERHAPS_COUNTED[:2]) or (
                creature.name,
                1,
            )
            doubts = creature.stat_block.not_understood if creature.stat_block else ()
            files.note(part.file, None, *(f"{name}: {each}" for each in doubts))
            yield creature.replace(name=name), _checked(1 if count is None else count, name)


def _named(name: str, creatures: Iterable[Character]) -> list[Character]:
    """Return the different creatures that have a name. Either may be in the plural."""
    wanted, creatures = folded(name), list(dict.fromkeys(creatures))

    def is_plural(one: str, other: str) -> bool:
        return other in (f"{one}s", f"{one}es")

    return [each for each in creatures if folded(each.name) == wanted] or [
        each
        for each in creatures
        if is_plural(folded(each.name), wanted) or is_plural(wanted, folded(each.name))
    ]


def _foes(part: _Part, known: list[Character]) -> list[Character]:
    pasted: dict[Character, int] = {}
    for creature, count in part.pasted:
        pasted[creature] = pasted.get(creature, 0) + count
    stated: dict[Character, int] = {}
    stems = {folded(each.name)[:3] for each in known}
    for line in part.lines:
        is_certain = _is_count(line)
        name, number = _counted(line, _COUNTED if is_certain else _PERHAPS_COUNTED) or ("", None)
        if not (is_certain or folded(name)[:3] in stems):
            continue
        own = _named(name, pasted)
        found = own or _named(name, known)
        if is_certain and not found:
            hint = did_you_mean(name, (each.name for each in known)) if known else "Paste it here."
            raise InputError(
                f"{quoted(line, 80)} does not match any stat block in the foes' files. {hint}"
            )
        if not found or (own and number is None):  # a web page repeats the name above the block
            continue
        if len(found) > 1:
            raise InputError(f"Different stat blocks are called {quoted(name)}. Rename one.")
        stated[found[0]] = stated.get(found[0], 0) + _checked(1 if number is None else number, name)
    if not (pasted or stated):
        raise InputError(
            f"The encounter {quoted(part.name)} has no foes. Paste a whole stat block there, or "
            'name one in a line such as "2 x Goblin".'
        )
    return [creature for creature, count in (pasted | stated).items() for _ in range(count)]
