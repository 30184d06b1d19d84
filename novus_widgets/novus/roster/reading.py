"""Reads a roster file, and reports all of its errors at once."""

import os
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.fields import BONUS
from novus_widgets.core.frames import frame_table, is_frame
from novus_widgets.core.tables import (
    FileRow,
    FileTable,
    column_letters,
    read_tables,
    whole_number,
)
from novus_widgets.core.text_files import (
    Encoding,
    check_size,
    guessed_encoding_note,
    noting_guessed_encoding,
    read_bytes,
)
from novus_widgets.core.wording import counted, listed
from novus_widgets.fight.names import numbered
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.columns import (
    NAME,
    NEEDED,
    ZERO_IF_LEFT_OUT,
    Column,
    ambiguity,
    columns,
    is_empty,
    is_total_word,
    match,
    note_heading,
    one_line,
    readable_columns,
    skill_named,
)
from novus_widgets.novus.roster.doubts import Entry, doubts_about
from novus_widgets.novus.roster.errors import TableErrors
from novus_widgets.novus.roster.fighter_list import FighterList
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS, Fighters, as_roster, taken_as_party
from novus_widgets.novus.roster.hits import HITS_COLUMNS, settled_hits
from novus_widgets.novus.roster.layout import Layout
from novus_widgets.novus.roster.other_games import (
    AC_IS_NEITHER,
    FIXED_DAMAGE,
    NOT_NOVUS,
    is_dice,
    names_armor_class,
)

if TYPE_CHECKING:
    import pandas as pd

MOST_BYTES = 5_000_000
MOST_NOTE = 10_000
MOST_ERRORS = 200

_NOT_AC = ("defense", "armor")

Selection = Callable[[list["Sheet"]], list["Sheet"]]


class ParsedRoster(NamedTuple):
    """The fighters in a file, what was assumed to get them, and the encoding if it is a guess."""

    fighters: Fighters
    assumed: tuple[str, ...]
    guessed: str | None


@public
def read_roster(
    path: "str | os.PathLike[str] | pd.DataFrame", encoding: str | None = None
) -> FighterList:
    """Read the fighters in a CSV, TSV or xlsx file, or in a DataFrame.

    They come as a tuple that also has `roster["Maren"]` and `to_frame()`. It warns of any number
    or encoding that it assumed.
    """
    if is_frame(path):
        if encoding is not None:
            raise InputError("is for a file. A DataFrame's text is already read.", field="encoding")
        reading = _read_fighters([frame_table(path, MOST_FIGHTERS)], None)
    else:
        reading = parse_roster(read_bytes(cast(str, path), MOST_BYTES), encoding)
    if reading.guessed:
        warnings.warn(guessed_encoding_note(reading.guessed), stacklevel=3)
    for assumption in (*reading.assumed, *taken_as_party(reading.fighters)):
        warnings.warn(assumption, stacklevel=3)
    return FighterList(reading.fighters)


def parse_roster(data: bytes, encoding: Encoding = None, select: Selection = list) -> ParsedRoster:
    """Read a roster file. `select` may leave out sheets or rows before any fighter is read."""
    check_size(len(data), MOST_BYTES)
    tables, guessed = read_tables(data, _known_headings, MOST_FIGHTERS, encoding)
    with noting_guessed_encoding(guessed):
        return _read_fighters(tables, guessed, select)


def read_sheets(data: bytes, encoding: Encoding) -> list["Sheet"]:
    """Return a file's sheets of fighters, without reading the fighters."""
    tables, _ = read_tables(data, _known_headings, MOST_FIGHTERS, encoding)
    return _with_fighters([Sheet(table) for table in tables])


def _with_fighters(sheets: list["Sheet"]) -> list["Sheet"]:
    # A sheet of loot or spells may share a heading or two with a roster.
    return [sheet for sheet in sheets if len(sheet.missing) <= 2] or sheets[:1]


def _read_fighters(
    tables: list[FileTable], guessed: str | None, select: Selection = list
) -> ParsedRoster:
    sheets = [Sheet(table) for table in tables]
    if not sheets:
        needed = listed([columns()[name].title for name in NEEDED])
        raise InputError(
            f"No row of headings was found. A roster needs the columns {needed}, "
            "with commas, semicolons or tabs between them."
        )
    sheets = select(_with_fighters(sheets))
    if sum(len(sheet.table.rows) for sheet in sheets) > MOST_FIGHTERS:
        raise InputError(f"There can be at most {MOST_FIGHTERS:,} fighters.")
    entries = [entry for sheet in sheets for entry in sheet.entries()]
    if errors := [problem for sheet in sheets for problem in sheet.errors.problems()]:
        more = [f"And {len(errors) - MOST_ERRORS:,} more."] if len(errors) > MOST_ERRORS else []
        foreign = [NOT_NOVUS] if any(sheet.is_of_another_game for sheet in sheets) else []
        raise InputError(*foreign, *errors[:MOST_ERRORS], *more)
    if not entries:
        skipped = [line for sheet in sheets for line in sheet.skipped][:MOST_ERRORS]
        raise InputError("The file has headings, but no fighters below them.", *skipped)
    if (total := sum(each.copies for each in entries)) > MOST_FIGHTERS:
        most = max(entries, key=lambda each: each.copies)
        raise InputError(
            f"There can be at most {MOST_FIGHTERS:,} fighters, and the Count column adds up to "
            f"{total:,}. {most.place} has the most, {most.copies:,}."
        )
    fighters = as_roster(each.fighter for each in entries for _ in range(each.copies))
    assumed = (line for sheet in sheets for line in sheet.assumptions())
    return ParsedRoster(fighters, (*assumed, *doubts_about(entries)), guessed)


def _known_headings(cells: Sequence[str]) -> int:
    fields = {found.column.field for cell in cells if (found := match(cell[:200].strip()))}
    return len(fields - {"count", "encounter"})  # a list of loot has those too


class Sheet:
    """Turns one table into fighters. It collects errors in `errors` instead of raising them."""

    def __init__(self, table: FileTable, is_party: bool = False) -> None:
        self.table = table
        self.errors = TableErrors(table)
        self.is_of_another_game = False
        self.skipped: list[str] = []
        self.zeros: dict[str, list[str]] = {}
        layout = Layout(table, self.errors, is_party)
        self.places, self._doubts = layout.places, layout.doubts
        self.missing = [name for name in NEEDED if name not in self.places]
        self._report_missing()
        others = [n for n in range(len(table.header.cells)) if n not in self.places.values()]
        headings = (
            note_heading(one_line(table.header.cells[n])) or f"Column {column_letters(n)}"
            for n in others
        )
        self.others = dict(zip(others, numbered(each[:80] for each in headings), strict=True))

    def _report_missing(self) -> None:
        header = self.table.header
        ac = next((n for n, each in enumerate(header.cells) if names_armor_class(each)), None)
        in_its_place = [name for name in self.missing if name in _NOT_AC and ac is not None]
        if in_its_place:
            self.is_of_another_game = True
            wanted = listed([f"a column for {columns()[name].title}" for name in in_its_place])
            self.errors.add(header, ac, f"{AC_IS_NEITHER} Add {wanted}.")
        for name in self.missing:
            if name not in in_its_place:
                self.errors.add(
                    header, None, f"there is no {columns()[name].title} column. Add one."
                )

    def entries(self) -> list[Entry]:
        found: list[Entry] = []
        for row in self.table.rows:
            if self._is_total(row, found):
                self.skipped.append(f"{self.table.place(row)} is a total, so it is left out.")
            elif (entry := self._entry(row)) and entry.copies:
                found.append(entry)
            elif entry:
                self.skipped.append(f"{entry.place} has a Count of 0, so it is left out.")
        return found

    def is_remark(self, row: FileRow) -> bool:
        """Whether the row's only cell is a comment, or is in none of a fighter's columns."""
        filled = [cell for cell in row.cells if cell]
        is_aside = not any(row.cell(place) for place in self.places.values())
        return len(filled) == 1 and (is_aside or filled[0].startswith(("#", "```")))

    def is_named_total(self, row: FileRow) -> bool:
        """Whether the row's name, or else its first cell, is a word such as "Total"."""
        return not self.missing and is_total_word(row.cell(self.places["name"]) or row.cell(0))

    def _is_total(self, row: FileRow, above: list[Entry]) -> bool:
        """Return whether a row is a total.

        Its name is not enough, as a fighter could be so named.
        """
        if not self.is_named_total(row):
            return False
        with suppress(InputError):
            hits = columns()["hits"].read(row.cell(self.places["hits"]))
            sums = (
                sum(each.fighter.hits for each in above),
                sum(each.fighter.present_hits for each in above),
                sum(each.fighter.hits * each.copies for each in above),
            )
            if len(above) > 1 and hits in sums:
                return True
        return not all(row.cell(self.places[name]) for name in NEEDED)

    def _entry(self, row: FileRow) -> Entry | None:
        filled = [cell for cell in row.cells if cell]
        width = len(self.table.header.cells)
        if len(filled) == 1:
            if not self.is_remark(row):
                advice = "Fill the row in, remove it, or start it with # to have it skipped."
                self.errors.add(row, None, f"holds only {quoted(filled[0])}. {advice}")
            return None
        if any(row.cells[width:]):
            advice = "Put quotes around a cell that holds the separator, or add a heading."
            self.errors.add(
                row, width, f"the row has more cells than the {width} headings. {advice}"
            )
            return None
        errors_before = self.errors.count
        fields: dict[str, Any] = {}
        for name, place in self.places.items():
            try:
                if (value := self._value(row, place, readable_columns()[name])) is not None:
                    fields[name] = value
            except InputError as error:
                self.errors.add(row, place, str(error))
        skills, notes = self._skills_and_notes(row)
        if self.missing or self.errors.count > errors_before:
            return None
        copies, places = fields.pop("count", 1), self.places
        for name in ZERO_IF_LEFT_OUT:
            if name not in fields and copies:
                self.zeros.setdefault(name, []).append(fields["name"])
        fields |= {"skills": (*fields.get("skills", ()), *skills), "notes": notes}
        try:
            hits = settled_hits({name: fields.pop(name) for name in HITS_COLUMNS if name in fields})
            places = places | {name: places[column] for name, (_, column) in hits.items()}
            fields |= {name: number for name, (number, _) in hits.items()}
            return Entry(self.table.place(row), Fighter(**fields), copies)
        except InputError as error:
            for problem in error.problems:
                column = places.get(problem.field)
                self.errors.add(row, column, str(problem) if column is None else problem.text)
            return None

    def _has_full_hits(self, row: FileRow) -> bool:
        return "full_hits" in self.places and not is_empty(row.cell(self.places["full_hits"]))

    def _value(self, row: FileRow, place: int, column: Column) -> Any:
        cell = row.cell(place)
        if column.field == "hits" and is_empty(cell) and self._has_full_hits(row):
            return None
        if not cell and column.field in NEEDED:
            raise InputError(f"is empty, but every fighter needs {column.title}.")
        is_unknown_count = column.field == "count" and cell == "?"
        if not cell or (
            column.field not in (*NEEDED, "side") and is_empty(cell) and not is_unknown_count
        ):
            return None
        if column.field == "base_damage" and is_dice(cell):
            self.is_of_another_game = True
            raise InputError(f"{quoted(cell)} {FIXED_DAMAGE}")
        value = column.read(cell)
        if isinstance(value, int) and (
            why := ambiguity(self.table.header.cells[place], cell, value)
        ):
            raise InputError(f"{quoted(cell)} {why}")
        return value

    def _skills_and_notes(self, row: FileRow) -> tuple[list[Any], tuple[Any, ...]]:
        skills, notes = [], []
        for place, heading in self.others.items():
            cell, skill = row.cell(place), skill_named(heading)
            try:
                if skill and not is_empty(cell):
                    skills.append((NAME.check(skill), whole_number(cell, BONUS)))
                elif len(cell) > MOST_NOTE:
                    raise InputError(f"must be at most {MOST_NOTE:,} characters long.")
                elif cell and not skill:
                    notes.append((NAME.check(heading), cell))
            except InputError as error:
                self.errors.add(row, place, str(error))
        return skills, tuple(notes)

    def assumptions(self) -> list[str]:
        headings = {name: self.table.header.cells[self.places[name]] for name in _NOT_AC}
        armor_class_notes = [
            f"{quoted(heading)} was read as {columns()[name].title}. {AC_IS_NEITHER}"
            for name, heading in headings.items()
            if names_armor_class(heading)
        ]
        zeros = [
            f"{columns()[name].title} is not given for "
            f"{listed(who) if len(who) <= 4 else counted(len(who), 'fighter')}, so it counts as 0."
            for name, who in self.zeros.items()
        ]
        return self._doubts + self.skipped + armor_class_notes + zeros
