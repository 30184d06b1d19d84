"""The error for a mistake in a campaign's files."""

from collections.abc import Iterator
from contextlib import contextmanager

from novus_widgets.core.errors import InputError, Problem


class CampaignError(InputError):
    """It says which file to correct, so a notebook shows it without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["The campaign cannot be read.", *str(self).splitlines()]


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Prefix the file's name to each problem raised inside that does not already have it."""
    try:
        yield
    except InputError as error:
        raise InputError(*(_with_file_name(name, *problem) for problem in error.problems)) from None


def _with_file_name(name: str, field: str, text: str) -> Problem:
    if field in ("", "path"):
        return Problem(name, text)
    return Problem(
        field if field.startswith(name) else f"{name}, {field[0].lower()}{field[1:]}", text
    )
