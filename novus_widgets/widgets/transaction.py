"""Running what a user asked for so that it happens completely or not at all."""

import logging
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import capital, label
from novus_widgets.storage.document import Document

log = logging.getLogger("novus_widgets")


def attempt(
    action: Callable[[], object], panels: Iterable[Any], documents: Iterable[Document[Any]]
) -> str:
    """Run an action, and return the message of its error, or "" if it had none.

    After an error every panel's `value` and every document is as it was, and nothing is saved.
    """
    before = [(panel, panel.value) for panel in panels if panel.has_trait("value")]
    try:
        with ExitStack() as transactions:
            for document in documents:
                transactions.enter_context(document.transaction())
            action()
    except Exception as error:
        if not isinstance(error, ValueError):
            log.exception("A widget's callback failed")
        for panel, value in before:
            with suppress(Exception):  # an observer that raised may do so again
                panel.set_trait("value", value)
        return plain_message(error)
    return ""


def plain_message(error: Exception) -> str:
    """Return an error as a player reads it, with labels in place of field paths."""
    if not isinstance(error, ValueError):
        return f"Something went wrong in the workbook ({type(error).__name__}). Nothing changed."
    if not isinstance(error, InputError):
        return str(error)
    return "\n".join(
        f"{_in_words(field)}: {text}" if field else capital(text) for field, text in error.problems
    )


def _in_words(field: str) -> str:
    """Turn "other_weapons.0.dice" into "Other weapons 1 dice". A place in a file stays as it is."""
    if not re.fullmatch(r"[A-Za-z_]\w*(\.\w+)*(?<!\.toml)(?<!\.json)", field, re.ASCII):
        return field
    return label(" ".join(str(int(x) + 1) if x.isdecimal() else x for x in field.split(".")))
