"""Parses TOML that people write, and reports each error with its file and line."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from novus_widgets.core.errors import InputError, Problem, quoted
from novus_widgets.core.spelling import normalized_name

MOST_REPORTED = 10

_SYNTAX_HINTS = {
    "[“”‘’„]": 'Use straight quotes ("), not curly ones.',
    "[−–—]": "Write a minus as a plain hyphen (-).",
    r"=\s*(True|False|TRUE|FALSE|(?i:yes|no|on|off))\b": "Write true or false, in small letters.",
    r"=\s*(?!true|false)[^\W\d]": 'Put text in straight quotes: name = "My table".',
    r"^[^=\[]*$": "Write a setting like this: base_tn = 16.",
}
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"\n])*"|'
    r"'''.*?'{3,5}|'[^'\n]*'|"
    r"#(?P<comment>[^\n]*)",
    re.DOTALL,
)


def comments_in(text: str) -> dict[int, str]:
    """Return the words of each comment in TOML text, by line number."""
    return {
        text.count("\n", 0, found.start()) + 1: " ".join(found["comment"].split())
        for found in _STRING_OR_COMMENT.finditer(text)
        if re.search(r"\w", found["comment"] or "")
    }


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Parse TOML text. `name` is the file's name, for error messages."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip("\n").split("\n")
        what, _, where = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", where)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()
        hint = next((hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, line)), "")
        if what.startswith("Cannot"):
            hint = "A table or a setting can be given only once."
        text = f"{quoted(line, 60)} cannot be read ({what[:100]}). {hint}".strip()
        raise InputError(text, field=f"{name}, line {number}") from None
    except (RecursionError, ValueError):
        raise InputError("holds a value too long or too deeply nested.", field=name) from None


def check_format(version: object, known: int) -> None:
    """Raise an InputError unless a file's `format` number is the one that this release reads."""
    if type(version) is not int or version != known:
        wanted = f"the number {known}, the one format that this release reads"
        raise InputError(f"must be {wanted}, not {quoted(version)}.", field="format")


@contextmanager
def errors_located(text: str, name: str) -> Iterator[None]:
    """Prefix each problem raised inside with the file's name and the line of its key.

    A problem's field must be a dotted TOML key.
    """
    try:
        yield
    except InputError as error:
        lines = _line_numbers(text)
        found = [_located(problem, name, lines) for problem in error.problems]
        more = [f"And {len(found) - MOST_REPORTED:,} more."] if len(found) > MOST_REPORTED else []
        raise InputError(*found[:MOST_REPORTED], *more) from None


def _line_numbers(text: str) -> dict[str, int]:
    """Return the line number of each table and key, from a rough scan and not a full parse."""
    found: dict[str, int] = {}
    table = ""
    for number, line in enumerate(map(normalized_name, re.sub("[\"']", "", text).split("\n")), 1):
        if line.startswith("["):
            table = line.strip("[").partition("]")[0] + "."
            found.setdefault(table[:-1], number)
        else:
            found.setdefault(table + line.partition("=")[0], number)
    return found


def _located(problem: Problem, name: str, lines: Mapping[str, int]) -> Problem:
    path = normalized_name(problem.field)
    while path and path not in lines:
        path = path.rpartition(".")[0]
    where = (name, f"line {lines[path]}" if path else "", problem.field)
    text = problem.text.replace("True", "true").replace("False", "false")
    return Problem(", ".join(filter(None, where)), text)
