"""A story that stops for each choice and each roll, and can be played again from its answers."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Name
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.storage.envelope import list_of
from novus_widgets.storage.kinds import Kind


class Passage(NamedTuple):
    """One piece of the story. `what` is text, a roll's result, or a scene with its events."""

    kind: Literal["heading", "story", "rule", "choice", "roll", "events"]
    what: Any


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
    """The option that was chosen, or the dice that were thrown."""

    option: Name = ""
    dice: tuple[ThrownDie, ...] = Field(default=(), max_length=1000)


Ending = TypeVar("Ending")
Telling = Generator[AskChoice | AskRoll, Any, Ending]
StoryReplies = tuple[StoryReply, ...]


class Playthrough:
    """`prompt` is what the story waits for, or None at its end. Beats from `fresh` on are new."""

    def __init__(self, story: Callable[["Playthrough"], Telling[None]], rules: Rules) -> None:
        self.rules, self.book = rules, rulebook(rules)
        self.passages: list[Passage] = []
        self.replies: StoryReplies = ()
        self.scene: Scene | None = None  # once there is a fight
        self.fresh = 0
        self._taught: set[str] = set()
        self._story = story(self)
        self.prompt: AskChoice | AskRoll | None = next(self._story)

    def tell(self, kind: Any, what: object) -> None:
        self.passages.append(Passage(kind, what))

    def teach(self, rule: str, sentence: str) -> None:
        """A rule is explained the first time that it bites."""
        if rule not in self._taught:
            self._taught.add(rule)
            self.tell("rule", sentence)

    def reply(self, reply: StoryReply) -> None:
        prompt, fresh = self.prompt, len(self.passages)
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
        """As far as they fit: the rules may have changed since they were kept."""
        try:
            for reply in replies[len(self.replies) :]:
                self.reply(reply)
        except InputError:
            return


class AdventureKind(Kind[StoryReplies]):
    name = "first-fight"
    noun = "first fight"
    format = "novus-first-fight-history"
    if_unsaved = ""

    def title(self, value: StoryReplies) -> str:
        return f"Your first fight, at step {len(value) + 1}"

    def from_data(self, data: Any) -> StoryReplies:
        return tuple(StoryReply(**each) for each in list_of(dict, data, "value"))


ADVENTURE = AdventureKind()
