"""A ledger lists the rolls and the blows of one fight. Each game writes it from its own events."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from novus_widgets.dice.distribution import Distribution

# "ruling" is a fall with no damage, and "unrecorded" is a loss in a step that has no events.
Cause = Literal[
    "attack", "spell", "bleeding", "dying", "strain", "mishap", "other", "ruling", "unrecorded"
]


@dataclass(eq=False)
class Person:
    """A fighter from joining a fight to leaving it. `names` are all that they had, in order."""

    names: list[str]
    side: str
    is_character: bool
    is_foe: bool
    has_died: bool = False  # in this fight, and is still dead at its end

    @property
    def name(self) -> str:
        return self.names[-1]


class RollEntry(NamedTuple):
    """One roll. A total that was called out has no `dice`, and so no `odds` either.

    `odds` is the distribution of `dice` under the rules of that step, if those are known.
    """

    step: int
    round: int
    by: Person
    purpose: str
    target: Person | None
    dice: int | None
    total: int
    success: bool | None
    odds: Distribution | None


@dataclass
class BlowEntry:
    """A loss of hits, or a fall.

    Args:
        by: Who is credited with it, if anyone is.
        damage: The whole damage after armor, or None if it is not known.
        overkill: The part of it that was beyond the hits that were left, if that is known.
        is_friendly: Whether it came from an ally.
        dropped: Whether it put someone who was fighting out of the fight.
        extras: What made it more than a plain blow, such as Novus's boons.
    """

    step: int
    round: int
    by: Person | None
    on: Person
    cause: Cause
    damage: int | None
    overkill: int | None = None
    is_friendly: bool = False
    dropped: bool = False
    extras: tuple[str, ...] = ()


@dataclass
class Ledger:
    """What happened in one fight, as far as one viewer may know it."""

    people: list[Person] = field(default_factory=list)
    rolls: list[RollEntry] = field(default_factory=list)
    blows: list[BlowEntry] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)  # characters who sat it out
    rounds: int = 0
    has_text_steps: bool = False  # an earlier release saved some steps with no events

    @property
    def first_step(self) -> int | None:
        """The number of the first step with a roll or a blow, or None if there is none."""
        firsts = [each.step for each in self.rolls[:1]] + [each.step for each in self.blows[:1]]
        return min(firsts, default=None)

    @property
    def is_only_text(self) -> bool:
        """Whether nothing is known but the hits that were lost, and who fell."""
        are_unrecorded = all(each.cause == "unrecorded" for each in self.blows)
        return self.has_text_steps and are_unrecorded and not self.rolls
