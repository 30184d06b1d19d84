"""JSON data as one URL-safe word, with a version and a checksum."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json

VERSION = 1
# Servers commonly stop at 8 kB for the whole request line.
MOST_CHARACTERS = 7000
MOST_UNPACKED = 100_000

TOO_LONG = f"This link is too long: a link can hold at most {MOST_CHARACTERS:,} characters."
DAMAGED = "This link was cut short or altered on its way. Ask for the whole link to be sent again."


def _word(packed: bytes) -> str:
    return urlsafe_b64encode(packed).decode().rstrip("=")


def pack(data: Any) -> str:
    """Return the version, a dot and the data. A final "z" keeps chats from cutting it short."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()
    word = f"{VERSION}.{_word(zlib.compress(text, 9))}z"
    if len(word) > MOST_CHARACTERS or len(text) > MOST_UNPACKED:
        raise InputError(
            f"This is too much for a link, which can hold {MOST_CHARACTERS:,} characters."
        )
    return word


def unpack(word: str) -> Any:
    """Return the data that `pack` was given, or raise an InputError that names the damage."""
    if len(word) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    version, dot, body = word.partition(".")
    if dot and re.fullmatch("[0-9]{1,6}", version) and int(version) > VERSION:
        raise InputError(
            f"This link comes from a newer release of the workbook (link format {int(version)}; "
            f"this one reads {VERSION}). Update the workbook to open it."
        )
    if version != str(VERSION) or not re.fullmatch("[A-Za-z0-9_-]+z", body):
        raise InputError(DAMAGED)
    inflater = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(body[:-1] + "==")
        text = inflater.decompress(packed, MOST_UNPACKED + 1)
        whole = inflater.eof and not inflater.unused_data and _word(packed) == body[:-1]
        if whole and len(text) <= MOST_UNPACKED:
            return parse_json(text.decode())
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if len(text) > MOST_UNPACKED:
        raise InputError(f"This link unpacks to more than our limit of {MOST_UNPACKED:,} bytes.")
    raise InputError(DAMAGED)
