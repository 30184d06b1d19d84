"""Reading a campaign's two rosters. Players get the party, so no foe may be taken for one of it."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from novus_widgets.core.errors import InputError, Problem, quoted
from novus_widgets.core.loading import read_data
from novus_widgets.core.tables import FileRow, heading_key, hidden_rows
from novus_widgets.core.wording import listed
from novus_widgets.novus.book import GAME
from novus_widgets.novus.roster.columns import NEEDED
from novus_widgets.novus.roster.faults import Faults
from novus_widgets.novus.roster.reading import Reading, Sheet, parse_roster

MOVE_FOES = "Move any foes to the file that is listed under [gm]."
MARK_PARTY = 'For a member of the party, write "party" in a Side column.'
STILL_IN_THE_FILE = "Anyone who gets the file itself, as through Binder, can still read it."

_COMMENT = re.compile(r"#(?!\d)|//")  # "#2" is a name or a number


def parse_foes(data: bytes, encoding: str | None) -> Reading:
    """Read the GM's roster, without the rows that are commented out."""
    return parse_roster(data, encoding, lambda sheets: [*map(_without_comments, sheets)])


def parse_party(data: bytes, encoding: str | None) -> Reading:
    """Read what is plainly the party. Raise an InputError if a sheet or a row might hold foes."""
    return parse_roster(data, encoding, partial(_only_the_party, data))


def _only_the_party(data: bytes, sheets: list[Sheet]) -> list[Sheet]:
    sheet = _party_sheet(sheets)
    hidden = hidden_rows(data, sheet.table)
    doubts = Faults(sheet.table)
    for row, column, why in _doubtful_rows(sheet, hidden):
        doubts.add(row, column, why)
    if doubts.count:
        raise _refusal("some rows may not be the party's", *doubts.problems())
    sheet.skipped += [
        f"Sheet {quoted(other.table.sheet)} is left out of the party. {STILL_IN_THE_FILE}"
        for other in sheets
        if other is not sheet
    ]
    return [_without_comments(sheet, f" {STILL_IN_THE_FILE}")]


def _refusal(doubt: str, *places: Problem) -> InputError:
    return InputError(f"every row of it goes to the players, but {doubt}. {MOVE_FOES}", *places)


def _party_sheet(sheets: list[Sheet]) -> Sheet:
    """Return the only sheet of fighters, or else the only one that is named for the party."""
    allowed = [each for each in sheets if not _mentions("foes", each.table.sheet)]
    if len(sheets) > 1:
        allowed = [each for each in allowed if _mentions("party", each.table.sheet)]
    if len(allowed) != 1:
        names = listed([quoted(each.table.sheet) for each in sheets])
        where = f"{'sheets' if len(sheets) > 1 else 'sheet'} {names}"
        raise _refusal(
            f"it has fighters on the {where}",
            Problem("", 'Keep the whole party on one sheet, and name that sheet "Party".'),
        )
    return allowed[0]


def _doubtful_rows(sheet: Sheet, hidden: set[int]) -> Iterator[tuple[FileRow, int | None, str]]:
    """Yield each fighter's row that is not plainly the party's, with a column and the reason."""
    column = sheet.places.get("side")
    fighters = list(_fighters_and_headings(sheet))
    sides = ["" if column is None else row.cell(column) for row, _ in fighters]
    for (row, heading), side in zip(fighters, sides, strict=True):
        under = f"is under {quoted(heading.text)} in row {heading.number}"
        is_later_group = heading.number > fighters[0][0].number
        if row.number in hidden:
            yield row, None, "is hidden or filtered out. If it is the party's, show it again."
        elif _is_word_for("foes", heading.text):
            yield row, None, f"{under}."
        elif side:
            if not _is_word_for("party", side):
                yield row, column, f"{quoted(side)} is not the party's side. {MARK_PARTY}"
        elif any(sides):
            yield row, column, f"is empty, while other rows have a side. {MARK_PARTY}"
        elif heading.mentions_foes or (is_later_group and not heading.names_party):
            yield row, None, f"{under}, which may start another group. {MARK_PARTY}"
        elif word := next((cell for cell in row.cells if _is_word_for("foes", cell)), ""):
            yield row, row.cells.index(word), f"{quoted(word)} may mark a foe. {MARK_PARTY}"


class _Heading(NamedTuple):
    """A title or a remark, which may say whose the rows below it are."""

    number: int = 0
    text: str = ""

    @property
    def mentions_foes(self) -> bool:
        return _mentions("foes", self.text)

    @property
    def names_party(self) -> bool:
        """Whether it says that alone. "# Hunting the party" does not."""
        return _is_word_for("party", self.text)


def _fighters_and_headings(sheet: Sheet) -> Iterator[tuple[FileRow, _Heading]]:
    """Pair each fighter's row with the heading above it. Only the party's ends one for foes."""
    heading = _Heading()
    for row in (*sheet.table.titles, *sheet.table.rows):
        filled, is_comment = [cell for cell in row.cells if cell], _is_comment(sheet, row)
        is_title = row.number < sheet.table.header.number
        if is_title or sheet.is_remark(row) or (is_comment and len(filled) < len(NEEDED)):
            new = _Heading(row.number, " ".join(filled))
            heading = new if new.names_party or not heading.mentions_foes else heading
        elif not (is_comment or sheet.is_named_total(row)):
            yield row, heading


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


def _mentions(group: str, text: str) -> bool:
    return any(_is_word_for(group, part) for part in (text, *re.findall(r"[^\W\d_]+", text[:200])))
