"""Reads users' files, within a size limit and in any common encoding."""

import codecs
import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from novus_widgets.core.errors import InputError, quoted

# The encodings that a menu offers. `decode` accepts any of Python's text encodings.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "cp850": "Code page 850 (DOS)",
}
# A short file is too little to tell one code page from another, so only the commonest is tried.
_CODE_PAGE = "cp1252"
_UNDETECTABLE = (
    "This is not a text file, or its encoding could not be detected. "
    "Name the encoding, or save the file again as text, in UTF-8."
)


class Decoded(NamedTuple):
    """A file's text. `guessed` is the encoding if none was given and it is not Unicode."""

    text: str
    guessed: str | None


class Fallback(NamedTuple):
    """An encoding to use only if the file is not Unicode."""

    name: str


# The name of an encoding, a `Fallback`, or None to detect the encoding.
Encoding = str | Fallback | None


class UnknownEncoding(InputError):
    """Raised when the encoding cannot be detected. The file may be readable once it is named."""


def check_size(size: int, most: int, what: str = "The file") -> None:
    """Refuse a file of more than `most` bytes."""
    if size > most:
        limit = f"{most / 1e6:g} MB" if most >= 10**6 else f"{most / 1e3:g} kB"
        raise InputError(f"{what} is too large: the limit is {limit}.")


def read_bytes(path: str | os.PathLike[str], most: int) -> bytes:
    """Return a file's content. Refuse anything but a readable file of at most `most` bytes."""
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


def find_file(folder: Path, name: str) -> Path:
    """Return the path of `name` in the folder, however the disk composes the name's accents."""
    path = folder
    for part in Path(name).parts:
        present = path.iterdir() if path.is_dir() else ()
        path = next((each for each in present if composed(each.name) == part), path / part)
    return path


def composed(text: str) -> str:
    """Return the text with each accent joined to its letter. macOS stores the two apart."""
    return unicodedata.normalize("NFC", text)


def decode(data: bytes, encoding: Encoding = None) -> Decoded:
    """Decode a file to text with plain line ends, composed accents and no byte order mark."""
    if isinstance(encoding, Fallback):
        return decode_unicode(data) or decode(data, encoding.name)
    text, guessed = (
        _detect_and_decode(data) if encoding is None else (_decode_as(data, encoding), None)
    )
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        if encoding is None:
            raise UnknownEncoding(_UNDETECTABLE)
        raise InputError(
            f"This is not a text file in {_label(encoding)}. Save it again as text, in UTF-8."
        )
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return Decoded(composed(text), guessed)


def decode_unicode(data: bytes) -> Decoded | None:
    """Decode a Unicode file. Return None for any other, whose encoding would be a guess."""
    try:
        decoded = decode(data)
    except UnknownEncoding:
        return None
    return None if decoded.guessed else decoded


def guessed_encoding_note(
    guessed: str, how_to_name: str = 'name its encoding, as in encoding="cp1250"'
) -> str:
    """Return a note that tells the user which encoding was guessed, and how to name another."""
    return (
        f"The file was read as {_label(guessed)}, not as Unicode. "
        f"If letters look wrong, {how_to_name}."
    )


@contextmanager
def noting_guessed_encoding(guessed: str | None) -> Iterator[None]:
    """Add a note about the guessed encoding to any InputError raised inside.

    A wrong guess can be the cause of the error, as when it turns "–1" into "Ð1".
    """
    try:
        yield
    except InputError as error:
        if not guessed:
            raise
        raise InputError(
            *error.problems, guessed_encoding_note(guessed, "name its encoding")
        ) from None


def check_encoding(encoding: str) -> None:
    try:
        str.encode("", encoding)  # unlike a look-up, this refuses codecs such as "hex"
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"{quoted(encoding)} is not a text encoding. Usual ones are {', '.join(ENCODINGS)}.",
            field="encoding",
        ) from None


def _detect_and_decode(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", _CODE_PAGE])
    if not found.markup:
        return Decoded("", None)
    encoding = str(found.original_encoding)
    # If neither fits, the library guesses on or replaces letters, and names would come out wrong.
    if found.contains_replacement_characters or not encoding.startswith(("utf-", _CODE_PAGE)):
        raise UnknownEncoding(_UNDETECTABLE)
    return Decoded(str(found.unicode_markup), _CODE_PAGE if encoding == _CODE_PAGE else None)


def _decode_as(data: bytes, encoding: str) -> str:
    check_encoding(encoding)
    if data.startswith(codecs.BOM_UTF8) and "utf-8" not in codecs.lookup(encoding).name:
        why = "it is marked as UTF-8"
    else:
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            why = f"byte {getattr(error, 'start', 0) + 1:,} does not fit"
    raise InputError(
        f"The file is not in {_label(encoding)}: {why}. "
        "Name another encoding, or save the file again as UTF-8."
    )


def _label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)
