"""Writes CSV and xlsx tables so that a spreadsheet never runs a user's text as a formula."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence

Cell = str | int | None

_SIGN = r"[=+\-@＝＋－＠]"
# Text that a spreadsheet would run as a formula, after any apostrophes that already escape it.
_FORMULA = re.compile(rf"'*\s*{_SIGN}")

# A spreadsheet set to another separator ignores our quotes, and starts a cell at each of these.
_SEPARATOR = r'([,;|\t\r\n](?:[^\S\t\r\n]|")*)'
# A formula after such a separator is escaped with an invisible word joiner, because an apostrophe
# there could not be told from the user's own.
_JOINER = "\u2060"
_INNER_FORMULA = re.compile(f"{_SEPARATOR}(?={_JOINER}*{_SIGN})")
_INNER_ESCAPE = re.compile(f"{_SEPARATOR}{_JOINER}(?={_JOINER}*{_SIGN})")


def escape_formulas(text: str) -> str:
    """Escape a CSV cell so that a spreadsheet reads it as text and not as a formula."""
    return _INNER_FORMULA.sub(rf"\1{_JOINER}", f"'{text}" if _FORMULA.match(text) else text)


def unescape_formulas(text: str) -> str:
    """Undo `escape_formulas`."""
    if _JOINER in text:  # seldom, and this runs on every cell of a file
        text = _INNER_ESCAPE.sub(r"\1", text)
    return text.removeprefix("'") if _FORMULA.match(text) else text


def csv_bytes(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(escape_formulas(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the BOM to detect UTF-8


def xlsx_bytes(rows: Iterable[Sequence[Cell]], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type, cell.number_format = "s", "@"
    file = io.BytesIO()
    workbook.save(file)
    return _undated(file)


def _undated(workbook: io.BytesIO) -> bytes:
    """Return a workbook without the time of saving, so that the same rows give the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(workbook) as dated, zipfile.ZipFile(file, "w") as undated:
        for name in dated.namelist():
            data, part = dated.read(name), zipfile.ZipInfo(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", b"", data)
            part.create_system = 0
            undated.writestr(part, data, zipfile.ZIP_DEFLATED)
    return file.getvalue()
