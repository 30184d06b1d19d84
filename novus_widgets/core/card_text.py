"""Renders the text of the built-in rule cards, which are templates over the rules' numbers."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from novus_widgets.core.wording import counted, signed

# Only our own data files are templates. Their output is plain text, escaped when it is shown.
CARD_TEXT = Environment(undefined=StrictUndefined, autoescape=False)
CARD_TEXT.filters.update(signed=signed, counted=counted)


@cache
def _template(source: str) -> Template:
    return CARD_TEXT.from_string(source)


def render_card_text(source: str, numbers: Mapping[str, Any]) -> str:
    """Render a card's template with `numbers`. Line breaks in the source become spaces.

    A ¶ starts a new paragraph.
    """
    text = _template(source).render(numbers) if "{" in source else source
    return "\n".join(" ".join(part.split()) for part in text.split("¶"))
