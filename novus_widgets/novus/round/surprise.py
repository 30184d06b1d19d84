"""Groups that stumble on each other: who is surprised, and what it costs them."""

from itertools import product
from typing import ClassVar

from pydantic import Field

from novus_widgets.core.fields import Bonus, Flag, Loose, Name
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed
from novus_widgets.dice.distribution import all_of, uncertain
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import Check, Tn
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.round.initiative import Actor, first_chances
from novus_widgets.novus.ruleset.rules import Ruled

MOST_GROUPS = 5


class Group(Value):
    """One side of a meeting. `initiative` is that of the member whose odds are wanted."""

    name: Name = Field(default="Group", title="Name")
    perception: Bonus = Field(default=0, title="Best Perception bonus")
    initiative: Bonus = Field(default=0, title="Initiative modifier")
    ambush: Flag = Field(default=False, title="Lying in ambush")

    def actor(self, surprised: bool) -> Actor:
        return Actor(name=self.name, modifier=self.initiative, surprised=surprised)


class SurpriseResult(Value):
    """Each group's Perception roll. A group in ambush makes none."""

    names: tuple[str, ...]
    rolls: tuple[RollResult | None, ...]

    @property
    def surprised(self) -> tuple[bool, ...]:
        return tuple(roll is not None and not roll.success for roll in self.rolls)


class Surprise(Ruled, Playable[SurpriseResult]):
    """Two or more groups meet. Who is caught off guard?

    Args:
        groups: Who meets, such as [{"name": "Party", "perception": 7}, {"name": "Orcs"}].
    """

    kind: ClassVar[str] = "novus.surprise"

    groups: Loose[tuple[Group, ...]] = Field(
        default=(Group(name="Party", perception=7), Group(name="Bandits", perception=4)),
        min_length=2,
        max_length=MOST_GROUPS,
    )
    tn: Tn | None = Field(default=None, title="Perception TN, if not the usual")

    def check(self, group: Group) -> Check:
        tn = self.book.round.surprise_tn if self.tn is None else self.tn
        return Check(name=group.name, bonus=group.perception, tn=tn, rules=self.rules)

    @property
    def chances(self) -> tuple[float, ...]:
        """Each group's chance of being surprised."""
        return tuple(0.0 if g.ambush else self.check(g).margin.at_most(-1) for g in self.groups)

    @property
    def chance(self) -> float:
        """The first group's chance of being surprised."""
        return self.chances[0]

    @property
    def outcomes(self) -> dict[tuple[bool, ...], float]:
        """The chance of each way it can go, by whether each group is surprised."""
        alert = [1.0 if group.ambush else self.check(group).chance for group in self.groups]
        either = list(zip(alert, self.chances, strict=True))
        return {
            who: all_of([pair[caught] for pair, caught in zip(either, who, strict=True)])
            for who in product((False, True), repeat=len(self.groups))
        }

    @property
    def loss_chances(self) -> tuple[float, ...]:
        """The chance that a member of each group loses the first round."""
        return tuple(
            all_of([chance, group.actor(surprised=True).loss_chance(self.book)])
            for group, chance in zip(self.groups, self.chances, strict=True)
        )

    @property
    def first_chances(self) -> tuple[float, ...]:
        """With one member of each group, the chance that each acts first in the first round."""
        cases = [
            (chance, first_chances(self.book, list(map(Group.actor, self.groups, who))))
            for who, chance in self.outcomes.items()
            if chance
        ]

        def overall(index: int) -> float:
            seen = {firsts[index] for _, firsts in cases}
            if seen in ({0.0}, {1.0}):
                return seen.pop()
            return uncertain(sum(chance * firsts[index] for chance, firsts in cases))

        return tuple(map(overall, range(len(self.groups))))

    def play(self, dice: Dice) -> SurpriseResult:
        rolls = [
            None if group.ambush else self.check(group).play(dice, f"{group.name}'s")
            for group in self.groups
        ]
        return SurpriseResult(names=tuple(g.name for g in self.groups), rolls=tuple(rolls))

    def describe(self) -> str:
        return f"Surprise: {listed([group.name for group in self.groups])} meet"

    def figures(self) -> dict[str, float]:
        return {
            "surprised_chance": self.chance,
            "lost_round_chance": self.loss_chances[0],
            "acts_first_chance": self.first_chances[0],
        }
