"""Reads a campaign's two rosters. Players get the party's, so no foe may be read as part of it."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from novus_widgets.core.errors import InputError, Problem, quoted
from novus_widgets.core.loading import read_data
from novus_widgets.core.tables import (
    FileRow,
    column_letters,
    heading_key,
    hidden_rows,
    workbook_extras,
)
from novus_widgets.core.text_files import Encoding
from novus_widgets.core.wording import listed
from novus_widgets.novus.roster.columns import YES_OR_NO, is_empty, skill_named
from novus_widgets.novus.roster.errors import TableErrors
from novus_widgets.novus.roster.reading import ParsedRoster, Sheet, parse_roster, read_sheets
from novus_widgets.novus.ruleset.rulebook import GAME

MOVE_FOES = "Move any foes to the file that is listed under [gm]."
MARK_PARTY = 'For a member of the party, write "party" in a Side column.'
STILL_IN_THE_FILE = "Anyone who gets the file itself can still read it."

_COMMENT = re.compile(r"#(?!\d)|//")  # "#2" is a name or a number


def parse_foes(data: bytes, encoding: Encoding) -> ParsedRoster:
    """Read the GM's roster, without the rows that are commented out."""
    return parse_roster(data, encoding, lambda sheets: [*map(_without_comments, sheets)])


def parse_party(data: bytes, encoding: Encoding) -> ParsedRoster:
    """Read the party's roster. Raise an InputError if a sheet or a row might hold foes."""
    return parse_roster(data, encoding, partial(_only_the_party, data))


def party_extras(data: bytes, encoding: Encoding) -> list[str]:
    """Describe what the party's file holds besides its characters, such as a column of notes."""
    sheets = read_sheets(data, encoding)
    if not sheets:
        return []
    table = next((x for x in sheets if _is_word_for("party", x.table.sheet)), sheets[0]).table
    sheet = Sheet(table, is_party=True)
    columns = [place for place, heading in sheet.others.items() if not skill_named(heading)]
    columns += [sheet.places["encounter"]] if "encounter" in sheet.places else []
    remarks = [row for row in table.rows if sheet.is_remark(row) or _is_comment(sheet, row)]
    extras = [
        f"the column {quoted(table.header.cell(place) or column_letters(place))}"
        for place in sorted(columns)
        if any(row.cell(place) for row in table.rows if row not in remarks)
    ]
    for row in (*table.titles, *remarks):
        text = " ".join(filter(None, row.cells))
        if not (_is_word_for("party", text) or heading_key(text) == "sep"):  # Excel's "sep=;"
            extras.append(f"the text {quoted(text)} in row {row.number}")
    hidden = hidden_rows(data, table) & {row.number for row in table.rows}
    extras += [f"the hidden row {number}" for number in sorted(hidden)]
    return extras + workbook_extras(data, table)


def _only_the_party(data: bytes, sheets: list[Sheet]) -> list[Sheet]:
    sheet = Sheet(_party_sheet(sheets).table, is_party=True)
    hidden = hidden_rows(data, sheet.table)
    errors = TableErrors(sheet.table)
    for row, column, why in _doubtful_rows(sheet, hidden):
        errors.add(row, column, why)
    if errors.count:
        raise _refusal("some rows may not be the party's", *errors.problems())
    sheet.skipped += [
        f"Sheet {quoted(other.table.sheet)} is left out of the party. {STILL_IN_THE_FILE}"
        for other in sheets
        if other.table is not sheet.table
    ]
    return [_without_comments(sheet, f" {STILL_IN_THE_FILE}")]


def _refusal(doubt: str, *places: Problem) -> InputError:
    return InputError(f"players can see every row of this file, but {doubt}. {MOVE_FOES}", *places)


def _party_sheet(sheets: list[Sheet]) -> Sheet:
    """Return the only sheet of fighters, or else the only one that is named for the party."""
    if len(sheets) > 1:
        allowed = [each for each in sheets if _is_word_for("party", each.table.sheet)]
    else:
        allowed = [each for each in sheets if not _names_foes(each.table.sheet)]
    if len(allowed) != 1:
        names = listed([quoted(each.table.sheet) for each in sheets])
        where = f"{'sheets' if len(sheets) > 1 else 'sheet'} {names}"
        raise _refusal(
            f"it has fighters on the {where}",
            Problem("", 'Keep the whole party on one sheet, and name that sheet "Party".'),
        )
    return allowed[0]


def _doubtful_rows(sheet: Sheet, hidden: set[int]) -> Iterator[tuple[FileRow, int | None, str]]:
    """Yield each fighter's row that may not be the party's, with a column and the reason."""
    column = sheet.places.get("side")
    fighters = list(_fighters_and_headings(sheet))
    sides = ["" if column is None else row.cell(column) for row, _ in fighters]
    has_groups = len({heading for _, heading in fighters}) > 1
    party_headings = [each for _, each in fighters if _is_word_for("party", each.text)]
    for (row, heading), side in zip(fighters, sides, strict=True):
        under = f"is under {quoted(heading.text)} in row {heading.number}"
        is_title = heading.number < sheet.table.header.number
        if row.number in hidden:
            yield row, None, "is hidden or filtered out. If it is the party's, show it again."
        elif _names_foes(heading.text) and not (side and is_title):
            yield (
                row,
                None,
                f"{under}, which mentions foes. If this row is the party's, reword that heading.",
            )
        elif side:
            if not _is_word_for("party", side):
                yield row, column, f"{quoted(side)} is not the party's side. {MARK_PARTY}"
        elif any(sides):
            yield row, column, f"is empty, while other rows have a side. {MARK_PARTY}"
        elif has_groups and not (is_title or heading in party_headings):
            yield row, None, f"{under}, which may start another group. {MARK_PARTY}"
        elif party_headings and heading not in party_headings:
            yield row, None, f"is not under {quoted(party_headings[0].text)}. {MARK_PARTY}"
        elif (place := _marked_as_foe(sheet, row)) is not None:
            yield row, place, f"{quoted(row.cell(place))} may mark a foe. {MARK_PARTY}"


class _Heading(NamedTuple):
    """A title, a remark or a repeated header, which may start a group of rows."""

    number: int = 0
    text: str = ""


def _fighters_and_headings(sheet: Sheet) -> Iterator[tuple[FileRow, _Heading]]:
    """Pair each fighter's row with the heading above it."""
    table, heading, last_fighter = sheet.table, _Heading(), 0
    for row in sorted((*table.titles, *table.repeats, *table.rows)):
        text = " ".join(filter(None, row.cells))
        if not _is_heading(sheet, row):
            if not (_is_comment(sheet, row) or sheet.is_named_total(row)):
                last_fighter = row.number
                yield row, heading
            continue
        # Of several headings in a row, one that names the party or foes says more than the rest.
        says_whose = _is_word_for("party", heading.text) or _names_foes(heading.text)
        is_outranked = says_whose and heading.number > last_fighter
        if _is_word_for("party", text) or _names_foes(text) or not is_outranked:
            heading = _Heading(row.number, text)


def _is_heading(sheet: Sheet, row: FileRow) -> bool:
    """Return whether a row is a heading. A comment counts, unless it has a fighter's numbers."""
    if row.number < sheet.table.header.number or row in sheet.table.repeats:
        return True
    numbers = sum(cell.lstrip("+-−").isdigit() for cell in row.cells)
    return sheet.is_remark(row) or (_is_comment(sheet, row) and numbers < 3)


def _marked_as_foe(sheet: Sheet, row: FileRow) -> int | None:
    """Return the column of a cell such as "Enemy NPC" or "Grell (foe)", or of an x under "Foe".

    Any name under "Encounter" counts too.
    """
    for place, cell in enumerate(row.cells):
        words = _words_in(cell.rpartition("(")[2])
        heading = sheet.table.header.cell(place)
        is_ticked = YES_OR_NO.get(heading_key(cell), False)
        if heading_key(heading) == "encounter" and not is_empty(cell):
            return place
        if (is_ticked and _names_foes(heading)) or (words and words <= _words_for("foes")):
            return place
    return None


def _is_comment(sheet: Sheet, row: FileRow) -> bool:
    first = next(filter(None, row.cells), "")
    return any(map(_COMMENT.match, (first, row.cell(sheet.places.get("name", 0)))))


def _without_comments(sheet: Sheet, more: str = "") -> Sheet:
    table = sheet.table
    comments = {row for row in table.rows if _is_comment(sheet, row)}
    sheet.table = table._replace(rows=tuple(row for row in table.rows if row not in comments))
    sheet.skipped += [
        f"{table.place(row)} is commented out, so it is left out.{more}"
        for row in sorted(comments)
        if not sheet.is_remark(row)
    ]
    return sheet


@cache
def _words_for(group: str) -> frozenset[str]:
    return frozenset(map(heading_key, read_data(GAME, "party-words.toml")[group]))


def _is_word_for(group: str, text: str) -> bool:
    return heading_key(text) in _words_for(group)


def _words_in(text: str) -> set[str]:
    return set(map(heading_key, re.findall(r"[^\W\d_]+", text[:200])))


def _names_foes(text: str) -> bool:
    """Whether a heading speaks of foes. "Party only, no foes" does not count."""
    if _is_word_for("party", re.split(r"(?<=\w)\W", text)[0]) and " only" in text.lower():
        return False
    return _is_word_for("secret", text) or not _words_for("foes").isdisjoint(_words_in(text))
