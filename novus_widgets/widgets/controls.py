"""Controls as blocks. Each holds what it shows, and `on`: what to do when the user changes it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial
from typing import Any, ClassVar, Literal, NamedTuple

from markupsafe import Markup

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.views.page import Block, Content, Page, macro

TEMPLATE = "widgets/static/controls.html"


class File(NamedTuple):
    name: str
    data: bytes


def setter(owner: object, name: str) -> Callable[[Any], None]:
    """A callback that keeps a control's value in an attribute."""
    return partial(setattr, owner, name)


class LivePage(Page):
    """A rendering with controls. It gives each a key, by which the browser reports changes."""

    live = True

    def __init__(self, error_key: str = "", error: str = "") -> None:
        super().__init__()
        self.controls: dict[str, Control] = {}
        self.panels: list[Any] = []
        self.error_key, self.error = error_key, error

    def register(self, control: "Control") -> str:
        key = first = "/".join(filter(None, [*self.scopes, control.key or control.label]))
        repeats = 1
        while key in self.controls:
            repeats += 1
            key = f"{first}#{repeats}"
        self.controls[key] = control
        return key


@dataclass(frozen=True)
class Control(Block):
    template: ClassVar[str] = TEMPLATE
    _mappings: ClassVar[tuple[str, ...]] = ()

    label: str
    _: KW_ONLY
    disabled: str = ""  # the reason, which is shown beside it
    hint: str = ""
    key: str = ""  # a steady name, where the label changes or repeats

    def handle(self, sent: Any) -> object:
        """Act on what the browser sent."""
        raise NotImplementedError

    def html(self, page: Page) -> Markup:
        if not isinstance(page, LivePage):
            return Markup()
        key = page.register(self)
        error = page.error if key == page.error_key else ""
        return self._html(key, error)

    def _html(self, key: str, error: str) -> Markup:
        """Most controls look the same after a change, so they are drawn once."""
        looks = [
            (name, tuple(part.items()) if name in self._mappings else part)
            for name, part in vars(self).items()
            if name != "on"  # a cached callback would keep its widget alive
        ]
        kind: Any = type(self)
        return _cached_html(kind, key, error, *looks)

    def _drawn(self, key: str, error: str) -> Markup:
        drawn = macro(self.template, type(self).__name__)(self, key)
        return Markup(macro(self.template, "control")(self, key, Markup(drawn), error))


@lru_cache(maxsize=1024)
def _cached_html(kind: Any, key: str, error: str, *looks: tuple[str, Any]) -> Markup:
    parts = {name: dict(part) if name in kind._mappings else part for name, part in looks}
    control: Control = kind(on=None, **parts)
    return control._drawn(key, error)


@dataclass(frozen=True)
class Number(Control):
    """A whole number with − and + buttons. One that is `optional` can be left empty, for None."""

    value: int | None
    on: Callable[[Any], object]
    limits: Whole = BONUS
    optional: bool = False

    def handle(self, sent: Any) -> object:
        text = str(sent).strip()
        return self.on(None if self.optional and not text else self.limits.parse(text, self.label))


@dataclass(frozen=True)
class Slider(Number):
    """Its track spans `limits`."""


@dataclass(frozen=True)
class Entry(Control):
    """A line of text. One that is `eager` reports as the user types, not only when done."""

    value: str
    on: Callable[[str], object]
    placeholder: str = ""
    eager: bool = False

    def handle(self, sent: Any) -> object:
        return self.on(str(sent))


@dataclass(frozen=True)
class Toggle(Control):
    value: bool
    on: Callable[[bool], object]

    def handle(self, sent: Any) -> object:
        return self.on(bool(sent))


@dataclass(frozen=True)
class Choice(Control):
    """One of `options`, which maps values to labels. `forbidden` maps values to the reason."""

    _mappings = ("options", "forbidden")

    options: Mapping[Any, str]
    value: Any
    on: Callable[[Any], object]
    style: Literal["menu", "buttons", "tabs"] = "menu"
    forbidden: Mapping[Any, str] = field(default_factory=dict)

    @property
    def reasons(self) -> dict[str, str]:
        """The labels of the forbidden options, by the reason that they share."""
        labels: dict[str, list[str]] = {}
        for option, reason in self.forbidden.items():
            labels.setdefault(reason, []).append(self.options[option])
        return {reason: ", ".join(names) for reason, names in labels.items()}

    def handle(self, sent: Any) -> object:
        option = list(self.options)[Whole(0, len(self.options) - 1).parse(str(sent), self.label)]
        if option in self.forbidden:
            raise InputError(self.forbidden[option])
        return self.on(option)


@dataclass(frozen=True)
class Button(Control):
    """If `on` returns a `File`, the browser downloads it. `name` is for screen readers."""

    on: Callable[[], object]
    primary: bool = False
    name: str = ""

    def handle(self, sent: Any) -> object:
        return self.on()


def remove_button(name: str, on: Callable[[], object], key: str = "Remove") -> Button:
    """The ✕ at the end of a list's row."""
    return Button("✕", on, name=f"Remove {name}", key=key)


@dataclass(frozen=True)
class Upload(Control):
    on: Callable[[File], object]
    accept: str = ""
    most_bytes: int = 5_000_000  # the browser does not even send a larger file

    def handle(self, sent: Any) -> object:
        if not isinstance(sent, File) or len(sent.data) > self.most_bytes:
            raise InputError(f"That file is over the limit of {self.most_bytes:,} bytes.")
        return self.on(sent)


@dataclass(frozen=True)
class Remember(Control):
    """Has the browser keep `value` under `label`, whenever it changes. It shows nothing.

    When it first appears, `on` gets what the browser had kept, if that is different.
    With `on_refused`, it never writes over what another tab stored meanwhile: that callback gets
    the other tab's text instead, or None if the browser's storage is off or full.
    """

    value: str
    on: Callable[[str], object]
    on_refused: Callable[[str | None], object] | None = None

    def handle(self, sent: Any) -> object:
        if isinstance(sent, dict) and self.on_refused:
            return self.on_refused(sent.get("refused"))
        return self.on(str(sent))

    def _html(self, key: str, error: str) -> Markup:
        return self._drawn(key, error)  # its text is long and seldom repeats


@dataclass(frozen=True)
class Copyable(Block):
    """Text, such as a link, in a box with a Copy button."""

    template: ClassVar[str] = TEMPLATE

    label: str
    text: str


@dataclass(frozen=True)
class LiveOnly(Block):
    """What makes sense only beside controls, and so stays out of the static fallback."""

    content: Content

    def html(self, page: Page) -> Markup:
        return page.render(self.content) if page.live else Markup()


@dataclass(frozen=True)
class StaticOnly(Block):
    """What stands in for controls in the static fallback."""

    content: Content

    def html(self, page: Page) -> Markup:
        return Markup() if page.live else page.render(self.content)
