"""Form controls as blocks. Each has a callback, `on`, that runs when the user changes it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Any, ClassVar, Literal, NamedTuple

from markupsafe import Markup

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.views.page import Block, Content, Page, macro
from novus_widgets.widgets.live_page import LivePage

TEMPLATE = "widgets/static/controls.html"
KNOWN_TO_IOS = frozenset({".csv", ".json", ".tsv", ".txt", ".xlsx"})


class File(NamedTuple):
    name: str
    data: bytes


def setter(owner: object, name: str) -> Callable[[Any], None]:
    """Return a callback that stores a control's value in the attribute `name` of `owner`."""
    return partial(setattr, owner, name)


@dataclass(frozen=True)
class Control(Block):
    """The base class of controls. A control renders as nothing on a static page."""

    template: ClassVar[str] = TEMPLATE
    _mappings: ClassVar[tuple[str, ...]] = ()

    label: str
    _: KW_ONLY
    disabled: str = ""  # the reason, which is shown beside it
    hint: str = ""
    key: str = ""  # its id within its section; the default is the label

    def handle(self, sent: Any) -> object:
        """Parse the value that the browser sent, call `on` with it, and return its result."""
        raise NotImplementedError

    def html(self, page: Page) -> Markup:
        if not isinstance(page, LivePage):
            return Markup()
        place, id = page.register(self, self.key or self.label, isinstance(self, Button))
        error = page.error if id == page.error_id else ""
        looks = [
            (name, tuple(part.items()) if name in self._mappings else part)
            for name, part in vars(self).items()
            if name != "on"  # a cached callback would keep its widget alive
        ]
        kind: Any = type(self)
        return _drawn(kind, place, id, error, *looks)


@lru_cache(maxsize=1024)
def _drawn(kind: Any, place: str, id: str, error: str, *looks: tuple[str, Any]) -> Markup:
    """Render a control. This is cached because most controls are unchanged by a redraw."""
    parts = {name: dict(part) if name in kind._mappings else part for name, part in looks}
    control = kind(on=None, **parts)
    inside = Markup(macro(kind.template, kind.__name__)(control, id))
    return Markup(macro(kind.template, "control")(control, place, inside, error))


@dataclass(frozen=True)
class Number(Control):
    """A box for a whole number, with − and + buttons. An empty `optional` one gives None."""

    value: int | None
    on: Callable[[Any], object]
    limits: Whole = BONUS
    optional: bool = False
    short: str = ""  # a short label, which also makes the box compact and without buttons

    def handle(self, sent: Any) -> object:
        text = str(sent).strip()
        return self.on(None if self.optional and not text else self.limits.parse(text, self.label))


@dataclass(frozen=True)
class Slider(Number):
    """A slider for a whole number within `limits`."""


@dataclass(frozen=True)
class TextBox(Control):
    """A box for a line of text. An `eager` one calls `on` while the user is still typing.

    `pad` brings up a phone's number pad, for a whole number, a decimal one or a list of faces.
    With "signs", the list may hold the + and − of Fate dice.
    """

    value: str
    on: Callable[[str], object]
    placeholder: str = ""
    eager: bool = False
    pad: Literal["", "whole", "decimal", "list", "signs"] = ""

    def handle(self, sent: Any) -> object:
        return self.on(str(sent))


@dataclass(frozen=True)
class TextArea(Control):
    """A box for several lines of text, which calls `on` while the user is still typing."""

    value: str
    on: Callable[[str], object]
    placeholder: str = ""
    most_characters: int = 20_000

    def handle(self, sent: Any) -> object:
        return self.on(str(sent)[: self.most_characters])


@dataclass(frozen=True)
class Command(Control):
    """A text box that calls `on` only when the user presses Enter, and then clears itself."""

    on: Callable[[str], object]
    placeholder: str = ""
    is_number: bool = False  # it takes a whole number, so a phone brings up its number pad

    def handle(self, sent: Any) -> object:
        return self.on(text) if (text := str(sent).strip()) else None


@dataclass(frozen=True)
class Toggle(Control):
    """A checkbox."""

    value: bool
    on: Callable[[bool], object]
    cost: str = ""  # shown as a price tag

    def handle(self, sent: Any) -> object:
        return self.on(bool(sent))


@dataclass(frozen=True)
class Choice(Control):
    """A menu, a row of buttons or a row of tabs for picking one value.

    `options` maps each value to its label, and `forbidden` maps each disabled value to the reason.
    With `by_label`, the browser gets nothing of the values. A gap in fighters' ids, for example,
    would betray a hidden one.
    """

    _mappings = ("options", "forbidden")

    options: Mapping[Any, str]
    value: Any
    on: Callable[[Any], object]
    style: Literal["menu", "buttons", "tabs"] = "menu"
    forbidden: Mapping[Any, str] = field(default_factory=dict)
    by_label: bool = False

    @property
    def reasons(self) -> dict[str, str]:
        """The labels of the forbidden options, grouped by reason."""
        labels: dict[str, list[str]] = {}
        for option, reason in self.forbidden.items():
            labels.setdefault(reason, []).append(self.options[option])
        return {reason: ", ".join(names) for reason, names in labels.items()}

    def id_of(self, option: object) -> str:
        known_by = self.options.get(option) if self.by_label else option
        return blake2s(repr(known_by).encode(errors="replace"), digest_size=6).hexdigest()

    def handle(self, sent: Any) -> object:
        """Call `on` with the chosen option. An option that is no longer offered is ignored."""
        for option in self.options:
            if self.id_of(option) == sent:
                if option in self.forbidden:
                    raise InputError(self.forbidden[option])
                return self.on(option)
        return None


@dataclass(frozen=True)
class Button(Control):
    """A button. If `on` returns a `File`, the browser downloads it.

    `name` is the label for screen readers. With `repeats`, a second tap counts even if the page has
    not yet answered the first. With `reveals`, the page scrolls to show the button together with
    the first answer or error below it. With `despite_errors`, it works even right after a typed
    entry was refused, which suits a button that does not use the entry.
    """

    on: Callable[[], object]
    primary: bool = False
    name: str = ""
    repeats: bool = False
    reveals: bool = False
    despite_errors: bool = False

    def handle(self, sent: Any) -> object:
        return self.on()


def remove_button(name: str, on: Callable[[], object]) -> Button:
    """Return the ✕ button that removes a row of a list."""
    return Button("✕", on, name=f"Remove {name}", key="Remove", despite_errors=True)


@dataclass(frozen=True)
class Upload(Control):
    """A file picker. `accept` lists the allowed extensions, as in ".csv,.xlsx"."""

    on: Callable[[File], object]
    accept: str = ""
    most_bytes: int = 5_000_000  # the browser does not even send a larger file

    @property
    def offered(self) -> str:
        """The picker's filter. It is empty if iOS would gray out one of the allowed extensions."""
        return self.accept if KNOWN_TO_IOS.issuperset(self.accept.split(",")) else ""

    def handle(self, sent: Any) -> object:
        if not isinstance(sent, File) or len(sent.data) > self.most_bytes:
            raise InputError(f"That file is over the limit of {self.most_bytes:,} bytes.")
        return self.on(sent)


@dataclass(frozen=True)
class Copyable(Block):
    """Text, such as a link, in a box with a Copy button."""

    template: ClassVar[str] = TEMPLATE

    label: str
    text: str


@dataclass(frozen=True)
class FullScreen(Block):
    """A button that switches its widget to full screen and back."""

    template: ClassVar[str] = TEMPLATE


@dataclass(frozen=True)
class LiveOnly(Block):
    """Content that is shown only on a page with working controls."""

    content: Content

    def html(self, page: Page) -> Markup:
        return page.render(self.content) if page.live else Markup()


@dataclass(frozen=True)
class StaticOnly(Block):
    """Content that is shown only on a static page, in place of controls."""

    content: Content

    def html(self, page: Page) -> Markup:
        return Markup() if page.live else page.render(self.content)
