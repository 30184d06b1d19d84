"""A story that stops for each choice and each roll, and can be played again from its answers."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.adventure.lessons import lessons
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.roll_result import RollResult, Throw
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.storage.envelope import list_of
from novus_widgets.storage.kinds import Kind

VERSION = 2  # of the story's replies. In version 1, the foe declared nothing and took no snags.
NEXT_PART = "next-part"  # a reply that fits anywhere but in the last part


class Passage(NamedTuple):
    """One piece of the story. `what` is text, a `Rolled`, a hit, or a scene with an event."""

    kind: Literal["heading", "story", "rule", "choice", "roll", "damage", "event"]
    what: Any


class Rolled(NamedTuple):
    """A roll's result under a title. A success is bad news if the roll `is_foes`."""

    title: str
    result: RollResult | AttackResult
    is_foes: bool = False


class StoryOption(NamedTuple):
    label: str
    hint: str = ""
    refusal: str = ""


class AskChoice(NamedTuple):
    question: str
    options: dict[str, StoryOption]


class AskRoll(NamedTuple):
    """`play` changes nothing, so it can be tried as dice are typed."""

    label: str
    play: Callable[[Dice], Any]


class StoryReply(Value):
    """The option that was chosen, or the dice that were thrown.

    Each reply has its own `version`, since a game that an earlier release began goes on here.
    """

    option: Name = ""
    dice: tuple[ThrownDie, ...] = Field(default=(), max_length=1000)
    version: Annotated[int, Whole(1, VERSION)] = VERSION


Ending = TypeVar("Ending")
Telling = Generator[AskChoice | AskRoll, Any, Ending]
StoryReplies = tuple[StoryReply, ...]
Part = Callable[["Playthrough"], Telling[None]]


class Playthrough:
    """One reader's way through the parts of a story.

    `prompt` is what the present part waits for, or None at its end. That part began after
    `part_start` replies. The passages from `fresh` on follow from the last reply.
    """

    def __init__(self, parts: Sequence[Part], rules: Rules) -> None:
        self.rules, self.book = rules, rulebook(rules)
        self.passages: list[Passage] = []
        self.replies: StoryReplies = ()
        self.fresh = 0
        self._parts, self._lessons = list(parts), lessons(self.book)
        self._told: set[str] = set()
        self._begin_part()

    def _begin_part(self) -> None:
        self.scene: Scene | None = None  # once there is a fight
        self.part_start = len(self.replies)
        self._story = self._parts.pop(0)(self)
        self.prompt: AskChoice | AskRoll | None = next(self._story)

    @property
    def has_next_part(self) -> bool:
        return bool(self._parts)

    @property
    def version(self) -> int:
        """The version of the last reply. What follows from a reply must stay as it was then."""
        return self.replies[-1].version if self.replies else VERSION

    def tell(self, kind: Any, what: object) -> None:
        self.passages.append(Passage(kind, what))

    def is_first(self, subject: str) -> bool:
        """Return whether a subject comes up for the first time, and note that it has."""
        is_new = subject not in self._told
        self._told.add(subject)
        return is_new

    def teach(self, *rules: str) -> None:
        """Explain each of these rules of `lessons`, unless it has been explained already."""
        for rule in rules:
            if self.is_first(rule):
                self.tell("rule", self._lessons[rule])

    def teach_dice(self, dice: Throw) -> None:
        """Explain whatever unusual thing these dice did."""
        for chain in dice.chains:
            if chain.more:
                self.teach("implode" if chain.downward else "explode")
        if dice.nova:
            self.teach("nova")

    def show(self, title: str, result: RollResult | AttackResult, is_foes: bool = False) -> None:
        """Tell a roll's result, after explaining the rules that the reader needs for it."""
        roll = result if isinstance(result, RollResult) else result.roll
        self.teach_dice(roll.dice)
        if roll.boon_points or roll.snag_points:
            self.teach("boon" if roll.boon_points else "snag")
        self.tell("roll", Rolled(title, result, is_foes))

    def show_save(self, title: str, roll: RollResult, is_foes: bool = False) -> None:
        """Tell a Save's result. A reader who knows of points learns why it earned none."""
        self.show(title, roll, is_foes)
        rolls = self.book.rolls
        rule, step = ("boon", rolls.boon_step) if roll.success else ("snag", rolls.snag_step)
        if abs(roll.margin) >= step and rule in self._told:
            self.teach(f"no {rule}")

    def reply(self, reply: StoryReply) -> None:
        """Go on with the story, or raise an InputError if the reply does not fit."""
        prompt, fresh = self.prompt, len(self.passages)
        if reply.option == NEXT_PART and self.has_next_part:
            self.replies, self.fresh = (*self.replies, reply), fresh
            if prompt:  # a reader who skips may have read nothing
                self._told.clear()
            self._begin_part()
            return
        if reply.version == 1 and reply.option and not isinstance(prompt, AskChoice):
            # That version asked for a plan even in a round that had no AP left for one.
            self.replies = (*self.replies, reply)
            return
        if isinstance(prompt, AskRoll):
            outcome = prompt.play(ReplayedDice(reply.dice))
        elif prompt and (option := prompt.options.get(reply.option)) and not option.refusal:
            outcome = reply.option
            self.tell("choice", option.label)
        else:
            raise InputError("The story does not offer that here.")
        self.replies, self.fresh = (*self.replies, reply), fresh
        try:
            self.prompt = self._story.send(outcome)
        except StopIteration:
            self.prompt = None

    def catch_up(self, replies: Sequence[StoryReply]) -> None:
        """Give the replies that are new, as far as they fit. The rules may have changed since."""
        with suppress(InputError):
            for reply in replies[len(self.replies) :]:
                self.reply(reply)


class AdventureKind(Kind[StoryReplies]):
    name = "first-fight"
    noun = "first fight"
    format = "novus-first-fight-history"
    version = VERSION
    if_unsaved = ""

    def title(self, value: StoryReplies) -> str:
        return f"Your first fight, at step {len(value) + 1}"

    def from_data(self, data: Any) -> StoryReplies:
        stored = list_of(dict, data, "value")
        return tuple(StoryReply(**({"version": 1} | each)) for each in stored)


ADVENTURE = AdventureKind()
