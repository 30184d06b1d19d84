"""Reading the files that people bring: within a size limit, and in any usual encoding."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from novus_widgets.core.errors import InputError, quoted

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Western European spreadsheets write: Windows, Mac and DOS, the likeliest first.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_ASCII = bytes(range(128))
_USUAL = "áéíóúüñçàèìòùâêîôûäëïöãõåæøßÁÉÍÓÚÜÑÇÄÖÅÆØ¿¡–—‘’“”…\xa0"


def check_size(size: int, most: int, what: str = "The file") -> None:
    """Refuse a file of more than `most` bytes."""
    if size > most:
        limit = f"{most / 1e6:g} MB" if most >= 10**6 else f"{most / 1e3:g} kB"
        raise InputError(f"{what} is too large: the limit is {limit}.")


def read_bytes(path: str | os.PathLike[str], most: int) -> bytes:
    """A file's content. Anything but a readable file of at most `most` bytes is refused."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"must be the path of a file, not {quoted(path)}.", field="path")
    named = quoted(os.fspath(path), 200)
    try:
        file = Path(path).expanduser()
        # A pipe or a device could block, or never end.
        if not file.is_file():
            found = f"{named} is not a file" if file.exists() else f"There is no file {named}"
            raise InputError(f"{found}. Give the path of a file.", field="path")
        with file.open("rb") as stream:
            data = stream.read(most + 1)
    except InputError:
        raise
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{named} cannot be read: {cause}.", field="path") from None
    check_size(len(data), most, named)
    return data


def decode(data: bytes) -> str:
    """The text of a file, with plain line ends, composed accents and no byte order mark."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(
            f"The text is damaged at byte {error.start:,}. Save the file again as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise InputError("This is not a text file. Save it again as text, in UTF-8.")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:4000].rstrip(b"\x00")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return max(_CODE_PAGES, key=lambda page: _likeness(data[:200_000], page))
    return "utf-8"


def _likeness(data: bytes, page: str) -> float:
    """How much the bytes look like Western European text when read in this code page."""
    try:
        text = data.decode(page)
    except UnicodeDecodeError:
        return float("-inf")
    usual = sum(letter in _USUAL for letter in data.translate(None, _ASCII).decode(page))
    # A wrong page puts capitals and dashes inside words, and small accented letters before names.
    misplaced = re.findall(r"[a-zß-ÿ][À-Þ]|(?<=[a-zß-ÿ])[–—“”…](?=[a-z])|[ß-ÿ](?=\d)", text)
    return usual - len(misplaced)
