"""Writing JSON, and parsing JSON that came from outside."""

import json
import re
from itertools import accumulate
from typing import Any

from novus_widgets.core.errors import InputError

MOST_NESTED = 20

# A string that is never closed runs to the end, so that no quote is scanned twice.
_NO_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)


def parse_json(text: str) -> Any:
    """Parse JSON, or raise an InputError that says where it is wrong.

    The nesting depth is checked first, because very deep nesting can crash the interpreter.
    """
    brackets = _NO_BRACKETS.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if any(depth > MOST_NESTED for depth in depths):
        raise InputError(f"It is nested more than {MOST_NESTED} levels deep.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        what = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"Line {error.lineno}, column {error.colno}: {what}.") from None
    except ValueError:
        raise InputError("It holds a number that is far too long.") from None


def compact_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()
