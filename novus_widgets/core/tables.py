"""Reading a table from CSV, TSV or xlsx, as people save them."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Whole
from novus_widgets.core.table_writing import unescape_formulas
from novus_widgets.core.text_files import (
    Encoding,
    Fallback,
    check_encoding,
    check_size,
    composed,
    decode,
)

SEPARATORS = ",;\t|"
MOST_UNPACKED = 20_000_000
MOST_COLUMNS = 250
MOST_SHEETS = 50
MOST_TITLE_ROWS = 100
MOST_WORKBOOK_ROWS = 10_000
LAST_ROW = 2**20  # a spreadsheet's last row, which stray formatting can reach

_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_END = "\x00end"  # an end marker that decoded text never contains


class FileRow(NamedTuple):
    """One row of a file. `number` is the row's number as a spreadsheet shows it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class FileTable(NamedTuple):
    """A table that was read from a file.

    `titles` are the rows above the header, and `repeats` are later copies of the header. `sheet` is
    the name of a workbook's sheet.
    """

    header: FileRow
    rows: tuple[FileRow, ...]
    titles: tuple[FileRow, ...] = ()
    repeats: tuple[FileRow, ...] = ()
    sheet: str = ""
    is_only_sheet: bool = True

    def place(self, row: FileRow, column: int | None = None, rows: str = "") -> str:
        """Return a location for an error message, such as "Row 4, column C (Hits)".

        `rows` names several rows that share the error, such as "4 to 9".
        """
        place = "Row" if self.is_only_sheet else f"Sheet {quoted(self.sheet)}, row"
        place += f"s {rows}" if rows else f" {row.number}"
        if column is None:
            return place
        heading = self.header.cell(column)[:40]
        named = f" ({heading})" if heading and row != self.header else ""
        return f"{place}, column {column_letters(column)}{named}"


def column_letters(column: int) -> str:
    """Return a spreadsheet's name for a column: 0 is "A", and 26 is "AA"."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@lru_cache(maxsize=1024)
def heading_key(heading: str) -> str:
    """Return a heading without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading[:200]).casefold())


def read_tables(
    data: bytes, score: Callable[[Sequence[str]], int], most_rows: int, encoding: Encoding = None
) -> tuple[list[FileTable], str | None]:
    """Return the tables in a file, one for each sheet, and the encoding if it was guessed.

    `score` counts the headings that the caller knows in a row. The row and the separator that
    score best give the header, which is why titles above it and decimal commas do no harm.
    """
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "This is an old or password-protected Excel file. Save it as plain xlsx or as CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        if encoding is not None and not isinstance(encoding, Fallback):
            check_encoding(encoding)  # checked but not used, since a workbook states its own
        return _workbook_tables(data, score, most_rows), None
    text, guessed = decode(data, encoding)
    start = text[:100_000]

    def best_score(separator: str) -> int:
        try:
            rows = islice(filter(any, _split(start, separator)), MOST_TITLE_ROWS)
            return max((score(row[:MOST_COLUMNS]) for row in rows), default=0)
        except csv.Error:
            return 0

    table = _table(_records(text, max(SEPARATORS, key=best_score)), score, most_rows)
    return [table] if table else [], guessed


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _records(text: str, separator: str) -> Iterator[Sequence[str]]:
    # A quote that is never closed swallows the rows below it, and our end mark with them.
    count = 0
    try:
        for record in _split(f"{text}\n{_END}", separator):
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                break
            count += 1
            yield [unescape_formulas(_trimmed(cell)) for cell in record] if any(record) else ()
    except csv.Error:
        pass
    raise InputError(
        'has a " that is never closed, or a cell that is far too long. Close the quote or remove '
        "it.",
        field=f"Row {count + 1}",
    )


def _trimmed(cell: str) -> str:
    return cell.strip().strip(_INVISIBLE).strip()


def _nonblank_rows(records: Iterable[Sequence[str]]) -> Iterator[FileRow]:
    """Yield the rows that have content, skipping blank rows and rules such as "-----"."""
    for number, cells in enumerate(records, 1):
        if number > LAST_ROW:
            raise InputError(f"The table goes on past row {LAST_ROW:,}. Delete the rest.")
        if not cells:
            continue
        if any(cells[MOST_COLUMNS:]):
            raise InputError(f"has more than {MOST_COLUMNS} columns.", field=f"Row {number}")
        if "".join(cells).strip("-=:+ "):
            yield FileRow(number, tuple(cells[:MOST_COLUMNS]))


def _table(
    records: Iterable[Sequence[str]], score: Callable[[Sequence[str]], int], most_rows: int
) -> FileTable | None:
    filled = _nonblank_rows(records)
    rows = list(islice(filled, MOST_TITLE_ROWS))
    header = max(rows, key=lambda row: score(row.cells), default=None)
    if header is None or score(header.cells) < 2:
        return None
    titles = tuple(rows[: rows.index(header)])
    rows = [*rows[len(titles) + 1 :], *islice(filled, most_rows + 1)]
    if len(rows) > most_rows:
        raise InputError(f"The table has too many rows: the limit is {most_rows:,}.")
    # Pasted blocks and printed pages repeat the header.
    repeats = tuple(row for row in rows if row.cells == header.cells)
    return FileTable(header, tuple(x for x in rows if x.cells != header.cells), titles, repeats)


def _workbook_tables(
    data: bytes, score: Callable[[Sequence[str]], int], most_rows: int
) -> list[FileTable]:
    with _reading_a_workbook():
        _check_workbook(data)
        found = {name: _table(rows, score, most_rows) for name, rows in _sheets(data)}
    return [
        _with_padded_header(table)._replace(sheet=name, is_only_sheet=len(found) == 1)
        for name, table in found.items()
        if table
    ]


def hidden_rows(data: bytes, table: FileTable) -> set[int]:
    """Return the numbers of the rows that a spreadsheet does not show. Only a workbook has any."""
    if not table.sheet:
        return set()
    from openpyxl import load_workbook

    with _reading_a_workbook():  # in full, since openpyxl's quick mode leaves out the rows' looks
        rows = load_workbook(io.BytesIO(data), keep_links=False)[table.sheet].row_dimensions
    return {number for number, row in rows.items() if row.hidden or row.height == 0}


def workbook_extras(data: bytes, table: FileTable) -> list[str]:
    """Describe what a workbook holds besides one table's values, such as "the sheet 'Foes'"."""
    if not table.sheet:
        return []
    from openpyxl import load_workbook

    with _reading_a_workbook():
        book = load_workbook(io.BytesIO(data), keep_links=False)
        parts = zipfile.ZipFile(io.BytesIO(data))
        drawn = (parts.read(x) for x in parts.namelist() if re.match(r"xl/drawings/\w+\.xml", x))
        has_drawings = any(b"Anchor" in each for each in drawn)
    extras = []
    for sheet in book.worksheets:
        # `iter_rows` would make every cell up to the last formatted one, which can be millions.
        cells = sheet._cells.values()
        if sheet.title != table.sheet:
            if any(cell.value is not None or cell.comment for cell in cells):
                hidden = "" if sheet.sheet_state == "visible" else "hidden "
                extras.append(f"the {hidden}sheet {quoted(sheet.title)}")
        else:
            extras += [f"a comment on cell {cell.coordinate}" for cell in cells if cell.comment]
    return [*extras, "a text box, chart or picture"] if has_drawings else extras


@contextmanager
def _reading_a_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles, which we do not read
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one family of errors for a damaged file
        raise InputError(
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or as CSV."
        ) from error


def _check_workbook(data: bytes) -> None:
    """Refuse a huge workbook in milliseconds, where parsing it would take many seconds."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        check_size(sum(part.file_size for part in parts), MOST_UNPACKED, "Unpacked, the workbook")
        sheets = (archive.read(part) for part in parts if "worksheets/" in part.filename)
        # A row that ends like this has something in its last cell.
        if sum(sheet.count(b"</c></row>") for sheet in sheets) > MOST_WORKBOOK_ROWS:
            raise InputError(f"The workbook has more than {MOST_WORKBOOK_ROWS:,} filled rows.")


def _with_padded_header(table: FileTable) -> FileTable:
    """Pad the header to the width of the widest row, since all rows of a sheet are as wide."""
    width = max(len(row.cells) for row in (table.header, *table.rows))
    cells = tuple(map(table.header.cell, range(width)))
    return table._replace(header=table.header._replace(cells=cells))


def _sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from openpyxl import load_workbook

    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    if len(results.worksheets) > MOST_SHEETS:
        raise InputError(f"The workbook has more than {MOST_SHEETS} sheets.")
    for computed, typed in zip(results.worksheets, formulas.worksheets, strict=True):
        if computed.sheet_state == "visible":
            yield computed.title, _sheet_records(computed, typed)


def _sheet_records(computed: Any, typed: Any) -> Iterator[list[str]]:
    for sheet in (computed, typed):
        sheet.reset_dimensions()  # some programs state a wrong size
    for cells, formulas in zip(computed.rows, typed.values, strict=True):
        if formulas.count(None) == len(formulas):
            yield []
            continue
        # A formula that was never computed has no result, so its text is used.
        yield [
            cell_text(formula if cell.value is None and cell.data_type == "n" else cell.value)
            for cell, formula in zip(cells, formulas, strict=True)
        ]


def cell_text(value: object) -> str:
    """Return a cell's value as trimmed text. An empty cell gives ""."""
    if isinstance(value, float):
        # The 15 digits that a spreadsheet shows, so that 45.99999999999999999 is 46.
        return f"{value:.15g}"
    return "" if value is None else _trimmed(composed(str(value)))


def whole_number(cell: str, limit: Whole) -> int:
    """Parse the whole number in a cell, such as "+3", "−1" or "46,0", and check its limit."""
    plain = unicodedata.normalize("NFKC", cell[:60]).translate(MINUS_SIGNS).removeprefix("'")
    plain = re.sub(r"(?<=^[+-])\s+|(?<=\d)[ '’](?=\d{3}\b)", "", plain)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        raise InputError(
            f"{quoted(cell)} could hold either a decimal mark or a thousands separator. Write "
            "only the digits."
        )
    if len(cell) <= 60 and re.fullmatch(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?", plain):
        number = Decimal(plain.replace(",", "."))
        if number == int(number):
            return limit.check(int(number))
    return limit.check(cell)
