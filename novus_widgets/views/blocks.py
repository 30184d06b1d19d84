"""The blocks that every report and widget is made of. Their text is never read as HTML."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from markupsafe import Markup

from novus_widgets.core.card import Card
from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import frequency, percent
from novus_widgets.views.page import Block, Content, Page, macro

Tone = Literal["info", "good", "warn", "bad"]


@dataclass(frozen=True)
class Answer(Block):
    """The main result of a report: a large headline such as "40%", then what it means."""

    headline: str
    detail: str = ""
    tone: Tone = "info"


def chance_answer(chance: float, of: str) -> Answer:
    """Return an answer with a chance as its headline. `of` follows it, as in "to succeed"."""
    return Answer(percent(chance), f"{of}, {frequency(chance)}" if 0 < chance < 1 else of)


@dataclass(frozen=True)
class Text(Block):
    """A paragraph. A `quiet` one is shown in muted type."""

    content: Content
    quiet: bool = False


@dataclass(frozen=True)
class Heading(Block):
    text: str


@dataclass(frozen=True)
class Lesson(Block):
    """A one-sentence explanation of a rule, shown at the moment when the rule applies."""

    text: str


@dataclass(frozen=True)
class Note(Block):
    """A highlighted sentence. Each tone has its own symbol, so that it reads without color."""

    content: Content
    tone: Tone = "info"


@dataclass(frozen=True)
class Link(Block):
    text: str
    href: str  # never from user input, since it is not checked for a safe scheme
    new_tab: bool = True


def chapter_link(text: str, stem: str) -> Link:
    """Return a link to a chapter that works in JupyterLab, in Voila and in the export."""
    return Link(text, f"{stem}.ipynb", new_tab=False)


@dataclass(frozen=True)
class Image(Block):
    data_uri: str
    description: str


@dataclass(frozen=True)
class Items(Block):
    """A bulleted or numbered list."""

    items: Sequence[Content]
    numbered: bool = False


@dataclass(frozen=True)
class Facts(Block):
    """A few secondary figures side by side. `facts` maps each label to its figure."""

    facts: Mapping[str, str]


@dataclass(frozen=True)
class Table(Block):
    """A table with a heading row.

    `marked` has the indexes of the rows to highlight, and `cards` the id of the rule card that each
    row states.
    """

    head: Sequence[str]
    rows: Sequence[Sequence[Content]]
    caption: str = ""
    marked: Collection[int] = ()
    cards: Sequence[str] = ()
    # On a phone, show each row as a small card. For tables with sentences in them.
    stacks: bool = False


@dataclass(frozen=True)
class Sum(Block):
    """An itemized sum. The caller gives the total, since a rule may round or limit it."""

    terms: Sequence[Term]
    name: str
    total: int


@dataclass(frozen=True)
class Faces(Block):
    """The faces of rolled dice. Each group is one die and the extra dice of its explosion."""

    groups: Sequence[Sequence[int]]  # a negative face is subtracted
    are_d10s: bool = False
    are_fate: bool = False


@dataclass(frozen=True)
class HitsBar(Block):
    """A fighter's remaining hits, as a number and a bar."""

    left: int
    full: int


@dataclass(frozen=True)
class Pips(Block):
    """The remaining points of a small budget, such as AP, as a number and a dot for each."""

    left: int
    full: int


@dataclass(frozen=True)
class Presence(Block):
    """Whether a player is at a table. Each state has its own symbol, to read without color."""

    state: Literal["connected", "away", "no phone"]


@dataclass(frozen=True)
class Bar(Block):
    """A bar that shows how much of a budget, such as Action Points or progress, is used.

    Each of `parts` is a label and an amount. Together they may exceed `size`.
    """

    parts: Sequence[tuple[str, float]]
    size: float
    description: str


@dataclass(frozen=True)
class Row(Block):
    """Lays out its content side by side, and wraps when there is no room."""

    content: Content


@dataclass(frozen=True)
class Columns(Block):
    """Lays out its content in equal columns, which stack on a phone."""

    content: Content


@dataclass(frozen=True)
class Cards(Block):
    """Lays out controls as a grid of cards, each with its control's hint."""

    content: Content


@dataclass(frozen=True)
class Chips(Block):
    """Lays out folds and switches as a row of chips. Open folds and other blocks take a line."""

    content: Content
    faded: bool = False  # while they still show the answer from before a change


@dataclass(frozen=True)
class TwoPanes(Block):
    """Two panes side by side at full width, which are stacked on a narrow screen."""

    left: Content
    right: Content


@dataclass(frozen=True)
class TrackerPanes(Block):
    """A tracker's compact layout at full width, in one to three columns as the screen allows."""

    head: Content
    controls: Content
    recent: Content
    order: Content
    plans: Content
    is_between_fights: bool = False  # The events then give their column to the controls.


@dataclass(frozen=True)
class Section(Block):
    """A group of blocks with an optional title. It also scopes the ids of its controls."""

    title: str
    content: Content
    boxed: bool = False
    key: str = ""  # a stable name for its controls' ids, if the title can change
    id: str = ""  # a stable id for a row of a list, whose name changes with its position


@dataclass(frozen=True)
class Fold(Block):
    """A collapsible section. `open` sets only its first state, which the reader can then change."""

    title: str
    content: Content
    open: bool = False
    key: str = ""  # a stable name, if the title can change
    on: Sequence[str] = ()  # the settings that are switched on inside it, shown in its title


@dataclass(frozen=True)
class RuleCard(Block):
    """Shows a rule card, either in full or collapsed to its title."""

    card: Card
    folded: bool = False
    game: str = ""  # the game's name, shown where cards of both games are mixed

    def html(self, page: Page) -> Markup:
        return _card_html(self)


@lru_cache(maxsize=512)
def _card_html(block: RuleCard) -> Markup:
    return Markup(macro(block.template, "RuleCard")(block))
