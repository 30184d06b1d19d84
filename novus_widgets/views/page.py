"""Renders blocks as HTML, through templates that escape all text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeAlias

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from novus_widgets.core import wording

TEMPLATES = Environment(
    loader=PackageLoader("novus_widgets", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(signed=wording.signed, plain=wording.plain, percent=wording.percent)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@cache
def macro(template: str, name: str) -> Any:
    return getattr(TEMPLATES.get_template(template).module, name)


class Block:
    """A piece of a page. It is rendered by the macro in `template` that has its class's name."""

    template: ClassVar[str] = "views/templates/blocks.html"

    def html(self, page: "Page") -> Markup:
        return Markup(macro(self.template, type(self).__name__)(self, page))


# None and False are skipped, so that `condition and Block(...)` reads naturally.
Content: TypeAlias = "Block | str | bool | Iterable[Content] | None"
# The return type of a function that yields its content piece by piece.
Blocks: TypeAlias = Iterator[Content]


class Scope(NamedTuple):
    """A group of controls. Its id distinguishes them from controls with the same key elsewhere."""

    name: str = ""
    id: str = ""
    subject: str = ""  # what the controls act on, if that can change between renderings
    is_for_buttons: bool = False  # whether the subject leaves other controls' ids alone


class Page:
    """Renders blocks once, without controls. `LivePage` is the subclass that renders controls."""

    live = False
    # The export turns this on: its pages have no kernel, but they do load plotly.js.
    draws_charts = False

    def __init__(self) -> None:
        self.scopes: list[Scope] = []

    def render(self, content: Content) -> Markup:
        if isinstance(content, Block):
            return content.html(self)
        if isinstance(content, str):
            return escape(content)
        if content is None or isinstance(content, bool):
            return Markup()
        return Markup("".join([self.render(part) for part in content]))

    @contextmanager
    def scope(self, scope: Scope) -> Iterator[None]:
        self.scopes.append(scope)
        try:
            yield
        finally:
            self.scopes.pop()

    def within(self, name: str, content: Content, id: str = "") -> Markup:
        """Render content inside a new scope."""
        with self.scope(Scope(name, id or name)):
            return self.render(content)

    def whole(self, content: Content) -> str:
        """Render content inside the outer element that the style sheet applies to."""
        return str(macro(Block.template, "whole")(self.render(content), self))
