"""What travels over a page's socket. hosts/static/socket.js is the page's half.

A text frame is JSON. A binary frame is a line of JSON followed by a file.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from novus_widgets.core.json_text import compact_json

Frame = str | bytes
# A browser's script cannot see the protocol's own pings, so it asks in this way.
PING, PONG = "ping", "pong"


class Closing(IntEnum):
    """Why a socket is closed."""

    LEFT = 4000  # from a browser that will not come back to its page
    MALFORMED = 4400
    GONE = 4404  # the server no longer has the page
    REPLACED = 4409
    TOO_LARGE = 4413
    FLOOD = 4429
    FAILED = 4500
    FULL = 4503


class Refused(Exception):
    """Raised for a socket or a message that the server does not accept."""

    def __init__(self, why: Closing) -> None:
        super().__init__(why.name)
        self.why = why


Name = Annotated[str, Field(max_length=200)]
Count = Annotated[int, Field(ge=0, lt=2**53)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Storage(_Strict):
    found: dict[Name, str | None] = Field(default={}, max_length=2000)
    refused: list[Name] = Field(default=[], max_length=2000)
    failed: list[Name] = Field(default=[], max_length=2000)


class _Message(_Strict):
    view: Name
    number: Count
    control: str = Field(default="", max_length=2000)
    value: Annotated[str, Field(max_length=100_000)] | bool | None = None
    file: str = Field(default="", max_length=1000)
    seen: Count = 0
    isDouble: bool = False
    isReload: bool = False
    storage: _Storage = _Storage()
    viewStates: list[tuple[Name, dict[str, Any]]] = Field(default=[], max_length=200)


def read_frame(frame: Frame) -> tuple[dict[str, Any], bytes]:
    """Return a page's message and its file, or raise `Refused`."""
    text, _, data = (frame, "", b"") if isinstance(frame, str) else frame.partition(b"\n")
    try:
        return _Message.model_validate_json(text).model_dump(exclude_unset=True), data
    except ValidationError:
        raise Refused(Closing.MALFORMED) from None


def write_frame(news: Mapping[str, Any], data: bytes | None) -> Frame:
    line = compact_json(news)
    return line.decode() if data is None else b"\n".join([line, data])
