"""Decides which column of a table gives each field, from its heading and from its cells."""

from novus_widgets.core.errors import quoted
from novus_widgets.core.fields import MINUS_SIGNS
from novus_widgets.core.tables import FileRow, FileTable, column_letters, heading_key
from novus_widgets.novus.roster.columns import (
    NAME,
    Match,
    is_empty,
    is_total_word,
    match,
    near_miss,
    only_noted,
)
from novus_widgets.novus.roster.counts import holds_no_counts, numbers_the_rows
from novus_widgets.novus.roster.errors import TableErrors

IF_A_COUNT = "If it says how many there are, name the column Count."


def _may_be_a_fighter(row: FileRow) -> bool:
    """Remarks and totals would make a column of row numbers look like something else."""
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 3 and not any(map(is_total_word, filled[:2]))


class Layout:
    """`places` has each field's column, and `doubts` say what had to be guessed to find them."""

    def __init__(self, table: FileTable, errors: TableErrors, is_party: bool) -> None:
        self._table, self._errors, self._is_party = table, errors, is_party
        self._rows = [row for row in table.rows if _may_be_a_fighter(row)]
        self.places: dict[str, int] = {}
        self.doubts: list[str] = []
        headings = table.header.cells
        found = [(m, n) for n, heading in enumerate(headings) if (m := match(heading))]
        for each, place in sorted(found, key=lambda pair: pair[0].loose):
            self._take(each, place, any(m == Match(each.column, False) for m, _ in found))
        if "hits" not in self.places:
            self._find_other_hits()
        for place, heading in enumerate(headings):
            if place not in self.places.values():
                self._doubt_if_it_matters(place, heading)

    def _cells(self, place: int) -> list[str]:
        return [cell for row in self._rows if not is_empty(cell := row.cell(place))]

    def _doubt(self, place: int, text: str) -> None:
        header = self._table.header
        self.doubts.append(
            f"{self._table.place(header, place)}: {quoted(header.cells[place])} {text}"
            if header.number > 0
            else f"{self._table.place(header, place)} {text}"
        )

    def _take(self, found: Match, place: int, has_exact: bool) -> None:
        field, header = found.column.field, self._table.header
        if found.loose and (has_exact or not self._fits(field, place)):
            return
        if (first := self.places.setdefault(field, place)) == place:
            return
        if found.loose and field == "encounter":
            other = quoted(header.cells[first])
            self._doubt(
                place,
                f"is kept as a note, and {other} names the encounters. If that is wrong, name this "
                "column Encounter.",
            )
            return
        self._errors.add(
            header,
            place,
            f"{quoted(header.cells[place])} and {quoted(header.cells[first])} in column "
            f"{column_letters(first)} both give {found.column.title}. Rename or remove one.",
        )

    def _fits(self, field: str, place: int) -> bool:
        """Return whether the cells under a loose heading, such as "Fight", suit its field."""
        cells = self._cells(place)
        if field == "count":
            return bool(cells) and self._is_a_count(place, cells)
        if field == "encounter":
            if any(len(cell) > NAME.most for cell in cells):
                self._doubt(place, "is kept as a note, since it is too long to name encounters.")
                return False
            return not any(cell.translate(MINUS_SIGNS)[0] in "+-" for cell in cells)
        if field in ("full_hits", "hits_left"):
            return all(cell[-1].isdigit() for cell in cells)
        return True

    def _is_a_count(self, place: int, cells: list[str]) -> bool:
        keys = [heading_key(each) for each in self._table.header.cells]
        is_times = self._table.header.cells[place] in ("x", "X", "×")
        if set(cells) == {"1"}:
            return False
        if self._is_party or holds_no_counts(cells) or (is_times and "y" in keys):
            self._doubt(place, f"is kept as a note. {IF_A_COUNT}")
            return False
        if not is_times and numbers_the_rows(cells):
            self._doubt(place, f"seems to number the rows, so each is one fighter. {IF_A_COUNT}")
            return False
        if not is_times and len(set(cells)) == len(cells):
            self._doubt(
                place,
                "is read as how many there are. If that is right, name the column Count. If not, "
                "name it ID.",
            )
        return True

    def _find_other_hits(self) -> None:
        if "full_hits" in self.places:
            self.places["hits"] = self.places.pop("full_hits")
        elif "hits_left" in self.places:
            place = self.places["hits"] = self.places.pop("hits_left")
            if not all("/" in cell for cell in self._cells(place)):
                self._doubt(place, "is read as the full hits too. Add a Hits column for those.")

    def _doubt_if_it_matters(self, place: int, heading: str) -> None:
        """Warn about a column of notes that the user may expect to have an effect."""
        if meant := near_miss(heading):
            advice = f"If you meant {meant.title}, correct the heading."
        elif only_noted(heading):
            advice = "It changes nothing in a fight."
        else:
            return
        if set(self._cells(place)) - {"0"}:
            self._doubt(place, f"is kept as a note. {advice}")
