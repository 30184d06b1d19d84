"""The pieces that every report and widget is made of. Their text is always plain text."""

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
    """The large headline: "40%", then what it means."""

    headline: str
    detail: str = ""
    tone: Tone = "info"


def chance_answer(chance: float, of: str) -> Answer:
    """A chance as the headline: `of` completes it, as in "to succeed"."""
    return Answer(percent(chance), f"{of}, {frequency(chance)}" if 0 < chance < 1 else of)


@dataclass(frozen=True)
class Text(Block):
    content: Content
    quiet: bool = False


@dataclass(frozen=True)
class Heading(Block):
    text: str


@dataclass(frozen=True)
class Lesson(Block):
    """A rule in a sentence, at the moment that it applies."""

    text: str


@dataclass(frozen=True)
class Note(Block):
    """A sentence that stands out. Each tone has a sign of its own as well as a color."""

    content: Content
    tone: Tone = "info"


@dataclass(frozen=True)
class Link(Block):
    text: str
    href: str  # ours, never a user's
    new_tab: bool = True


def chapter_link(text: str, stem: str) -> Link:
    """A link to a chapter, which works in JupyterLab, in Voila and in the export."""
    return Link(text, f"{stem}.ipynb", new_tab=False)


@dataclass(frozen=True)
class Image(Block):
    data_uri: str
    description: str


@dataclass(frozen=True)
class Items(Block):
    items: Sequence[Content]
    numbered: bool = False


@dataclass(frozen=True)
class Facts(Block):
    """A few secondary figures side by side, by label."""

    facts: Mapping[str, str]


@dataclass(frozen=True)
class Table(Block):
    """`marked` rows stand out; `cards` gives the id of the rule that each row states."""

    head: Sequence[str]
    rows: Sequence[Sequence[Content]]
    caption: str = ""
    marked: Collection[int] = ()
    cards: Sequence[str] = ()
    # On a phone, show each row as a small card. For tables with sentences in them.
    stacks: bool = False


@dataclass(frozen=True)
class Sum(Block):
    """An itemized sum. The total is given, since a rule may round or floor it."""

    terms: Sequence[Term]
    name: str
    total: int


@dataclass(frozen=True)
class Faces(Block):
    """Dice as they fell: each group is an opening die and the dice that it brought."""

    groups: Sequence[Sequence[int]]  # a negative face is subtracted
    are_d10s: bool = False


@dataclass(frozen=True)
class HitsBar(Block):
    """What is left of a fighter's hits, over a bar."""

    left: int
    full: int


@dataclass(frozen=True)
class Pips(Block):
    """What is left of a few points, such as AP, over a pip for each."""

    left: int
    full: int


@dataclass(frozen=True)
class Bar(Block):
    """A budget being used up: Action Points, hits or progress. Parts may overflow `size`."""

    parts: Sequence[tuple[str, float]]
    size: float
    description: str


@dataclass(frozen=True)
class Row(Block):
    """Side by side, wrapping when there is no room."""

    content: Content


@dataclass(frozen=True)
class Columns(Block):
    """Equal columns that stack on a phone."""

    content: Content


@dataclass(frozen=True)
class Cards(Block):
    """Controls to choose among, each with its hint on a card."""

    content: Content


@dataclass(frozen=True)
class Chips(Block):
    """Folds and switches, side by side as chips. An open fold, and all else, takes a whole line."""

    content: Content


@dataclass(frozen=True)
class Desk(Block):
    """A list beside the work in hand, tightly set. It takes all the width that it can."""

    list: Content
    work: Content


@dataclass(frozen=True)
class Section(Block):
    title: str
    content: Content
    boxed: bool = False
    key: str = ""  # a steady name for its controls, where the title changes
    id: str = ""  # for a row of a list, whose name changes with its place


@dataclass(frozen=True)
class Fold(Block):
    """Starts folded away unless `open`. After that, the reader decides."""

    title: str
    content: Content
    open: bool = False
    key: str = ""  # a steady name, where the title changes
    on: Sequence[str] = ()  # what is switched on inside it, which its title then shows


@dataclass(frozen=True)
class RuleCard(Block):
    card: Card
    folded: bool = False
    game: str = ""  # named where cards of both games are mixed

    def html(self, page: Page) -> Markup:
        return _card_html(self)


@lru_cache(maxsize=512)
def _card_html(block: RuleCard) -> Markup:
    return Markup(macro(block.template, "RuleCard")(block))
