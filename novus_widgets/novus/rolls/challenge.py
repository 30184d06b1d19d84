"""Challenges: several rolls, of which a given number must succeed."""

from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.question import one_of
from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable, Prompted
from novus_widgets.novus.check import Check, Save
from novus_widgets.novus.rolls.aided import Aided, AidedResult
from novus_widgets.novus.rolls.opposed import Opposed, OpposedResult
from novus_widgets.novus.rolls.roll_result import RollResult

MOST_ROLLS = 30

Task = Annotated[Check | Save | Aided | Opposed, one_of(Check, Save, Aided, Opposed)]
TaskResult = RollResult | AidedResult | OpposedResult


def own_roll(task: Task) -> Check | Save:
    """Return the roll of the character who attempts the task, without any helpers or rival."""
    return (
        task.task if isinstance(task, Aided) else task.first if isinstance(task, Opposed) else task
    )


def is_success(result: TaskResult) -> bool:
    return result.first_wins if isinstance(result, OpposedResult) else result.success


@lru_cache(maxsize=16)
def _chances(rolls: tuple[Task, ...]) -> tuple[float, ...]:
    return tuple(each.chance for each in rolls)


class ChallengeResult(Value):
    """Every roll of a challenge, in order."""

    rolls: tuple[TaskResult, ...]
    names: tuple[str, ...]
    need: int

    @property
    def successes(self) -> int:
        return sum(map(is_success, self.rolls))

    @property
    def success(self) -> bool:
        return self.successes >= self.need


class Challenge(Playable[ChallengeResult]):
    """Several rolls that do not affect each other. Typed dice go roll by roll, through them all.

    Args:
        rolls: The tasks. An Opposed succeeds when its first side wins.
        need: How many of the rolls must succeed. Left out, all of them must.
    """

    kind: ClassVar[str] = "novus.challenge"

    rolls: tuple[Task, ...] = Field(min_length=1, max_length=MOST_ROLLS)
    need: Annotated[int, Whole(1, MOST_ROLLS)] | None = Field(
        default=None, title="Successes needed"
    )

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.needed > len(self.rolls):
            most = f"at most the number of rolls, {len(self.rolls)}"
            raise InputError(f"must be {most}, not {self.need}.", field="need")
        return self

    @property
    def needed(self) -> int:
        return self.need or len(self.rolls)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(own_roll(each).name or f"Task {n}" for n, each in enumerate(self.rolls, 1))

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance that each roll succeeds."""
        return _chances(self.rolls)

    @property
    def successes(self) -> Distribution:
        """How many of the rolls succeed."""
        return successes(self.chances)

    @property
    def chance(self) -> float:
        return self.successes.at_least(self.needed)

    @property
    def chances_if_sure(self) -> tuple[float, ...]:
        """For each roll, the challenge's chance if that one could not fail."""
        chances = self.chances
        others = (chances[:index] + chances[index + 1 :] for index in range(len(chances)))
        return tuple(successes(each).at_least(self.needed - 1) for each in others)

    @property
    def weakest_link(self) -> Task:
        """The roll that is least likely to succeed. Making sure of it helps the most."""
        return self.rolls[self.chances.index(min(self.chances))]

    def play(self, dice: Dice) -> ChallengeResult:
        pairs = zip(self.rolls, self.names, strict=True)
        rolls = tuple(task.play(Prompted(dice, name)) for task, name in pairs)
        return ChallengeResult(rolls=rolls, names=self.names, need=self.needed)

    @property
    def can_be_slow(self) -> bool:
        return len(self.rolls) > 5

    def describe(self) -> str:
        if len(self.rolls) == 1:
            return "A challenge of 1 roll"
        how_many = "all" if self.needed == len(self.rolls) else f"at least {self.needed}"
        return f"A challenge of {len(self.rolls)} rolls, of which {how_many} must succeed"

    def figures(self) -> dict[str, float]:
        return {
            "chance": self.chance,
            "mean_successes": self.successes.mean,
            "weakest_chance": min(self.chances),
        }
