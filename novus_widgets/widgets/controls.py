"""Controls as blocks. Each holds what it shows, and `on`: what to do when the user changes it."""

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
    """A callback that keeps a control's value in an attribute."""
    return partial(setattr, owner, name)


@dataclass(frozen=True)
class Control(Block):
    template: ClassVar[str] = TEMPLATE
    _mappings: ClassVar[tuple[str, ...]] = ()

    label: str
    _: KW_ONLY
    disabled: str = ""  # the reason, which is shown beside it
    hint: str = ""
    key: str = ""  # its id among its neighbors; a label that never changes can stand in for it

    def handle(self, sent: Any) -> object:
        """Act on what the browser sent."""
        raise NotImplementedError

    def html(self, page: Page) -> Markup:
        if not isinstance(page, LivePage):
            return Markup()
        place, id = page.register(self, self.key or self.label)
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
    """Most controls look the same after a change, so they are drawn once."""
    parts = {name: dict(part) if name in kind._mappings else part for name, part in looks}
    control = kind(on=None, **parts)
    inside = Markup(macro(kind.template, kind.__name__)(control, id))
    return Markup(macro(kind.template, "control")(control, place, inside, error))


@dataclass(frozen=True)
class Number(Control):
    """A whole number with − and + buttons. One that is `optional` can be left empty, for None."""

    value: int | None
    on: Callable[[Any], object]
    limits: Whole = BONUS
    optional: bool = False
    short: str = ""  # shown in the label's place, over a box with no buttons, where room is scarce

    def handle(self, sent: Any) -> object:
        text = str(sent).strip()
        return self.on(None if self.optional and not text else self.limits.parse(text, self.label))


@dataclass(frozen=True)
class Slider(Number):
    """Its track spans `limits`."""


@dataclass(frozen=True)
class TextBox(Control):
    """A line of text. One that is `eager` reports as the user types, not only when done."""

    value: str
    on: Callable[[str], object]
    placeholder: str = ""
    eager: bool = False

    def handle(self, sent: Any) -> object:
        return self.on(str(sent))


@dataclass(frozen=True)
class Command(Control):
    """A box that is always empty. Enter, and nothing else, hands on what was typed."""

    on: Callable[[str], object]
    placeholder: str = ""

    def handle(self, sent: Any) -> object:
        return self.on(text) if (text := str(sent).strip()) else None


@dataclass(frozen=True)
class Toggle(Control):
    value: bool
    on: Callable[[bool], object]
    cost: str = ""  # shown as a price tag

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

    @staticmethod
    def id_of(option: object) -> str:
        return blake2s(repr(option).encode(errors="replace"), digest_size=6).hexdigest()

    def handle(self, sent: Any) -> object:
        """An option that is no longer offered changes nothing."""
        for option in self.options:
            if self.id_of(option) == sent:
                if option in self.forbidden:
                    raise InputError(self.forbidden[option])
                return self.on(option)
        return None


@dataclass(frozen=True)
class Button(Control):
    """If `on` returns a `File`, the browser downloads it. `name` is for screen readers.

    A second tap before the page has answered the first counts only if it `repeats`. One that
    `reveals` is kept on screen together with the first answer or error below it. Right after an
    entry was refused, a button acts only if it is marked `despite_errors`, as one that does not
    use the entry is.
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
    """The ✕ at the end of a list's row."""
    return Button("✕", on, name=f"Remove {name}", key="Remove", despite_errors=True)


@dataclass(frozen=True)
class Upload(Control):
    on: Callable[[File], object]
    accept: str = ""
    most_bytes: int = 5_000_000  # the browser does not even send a larger file

    @property
    def offered(self) -> str:
        """iOS grays out a file whose ending it does not know, unless every file is offered."""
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
    """A button that gives its widget the whole screen, and takes it back."""

    template: ClassVar[str] = TEMPLATE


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
