"""One attack and its exact odds."""

from functools import partial
from typing import ClassVar

from novus_widgets.dice.distribution import Distribution, all_of
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.damage import damage_odds, drop_chance, mean_of_hits, most_damage
from novus_widgets.novus.combat.play import play_by_policy
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.combat.setup import AttackSetup


class Attack(AttackSetup, Playable[AttackResult]):
    """One fighter attacks another. `boons` is how the odds assume that Boon Points are spent."""

    kind: ClassVar[str] = "novus.attack"

    @property
    def margin(self) -> Distribution:
        """The attack's total less the foe's DEF, with any Dodge.

        A Block may still stop the attack.
        """
        margin = super().margin
        return margin - dodge.defense_bonus if (dodge := self.dodge) else margin

    @property
    def unblocked_chance(self) -> float:
        """The chance that the foe does not Block the attack."""
        return block.margin.at_most(-1) if (block := self.block) else 1.0

    @property
    def chance(self) -> float:
        """The chance to hit."""
        return all_of([self.margin.at_least(0), self.unblocked_chance])

    @property
    def damage(self) -> Distribution:
        """The damage dealt, where a miss counts as 0."""
        return self.damage_up_to(None)

    def damage_up_to(self, most: int | None) -> Distribution:
        """Return `damage` with anything over `most` counted as `most`, which keeps it small."""
        return damage_odds(self.book, self.profile, self.margin, self.unblocked_chance, most)

    @property
    def most_damage(self) -> int:
        """About the highest value that `damage` has, leaving out any Dodge."""
        return most_damage(self.book, self.profile, super().margin)

    @property
    def mean_damage(self) -> float:
        return mean_of_hits(self.book, self.profile, self.margin) * self.unblocked_chance

    @property
    def drop_chance(self) -> float:
        """The chance that the damage takes all of the defender's hits."""
        return self._deals(self.defender.hits_to_drop)

    def _deals(self, least: int) -> float:
        return drop_chance([self.damage_up_to(max(least, 1))], least)

    @property
    def boon_points(self) -> Distribution:
        margin, unblocked = self.margin, self.unblocked_chance
        earned = margin.map(lambda m: boon_points(self.book, m), (False, margin.endless[1]))
        return Distribution.mix([(unblocked, earned), (1 - unblocked, Distribution.constant(0))])

    @property
    def head_points(self) -> Distribution:
        """The extra Boon Points that a Called Shot to the head earns."""
        if self.called_shot != "head":
            return Distribution.constant(0)
        damage = self.damage
        return damage.map(
            lambda dealt: wounds.head_points(self.book, self.defender, self.spot_damage, dealt),
            damage.endless,
        )

    @property
    def mean_head_points(self) -> float:
        if self.called_shot != "head":
            return 0.0
        points = partial(wounds.head_points, self.book, self.defender, self.spot_damage)
        return mean_of_hits(self.book, self.profile, self.margin, points) * self.unblocked_chance

    @property
    def limb_chance(self) -> float:
        """The chance that the limb aimed at is useless afterward."""
        if self.called_shot not in ("arm", "leg"):
            return 0.0
        endures = wounds.limb_endures(self.book, self.defender)
        return self._deals(endures + 1 - self.spot_damage)

    def play(self, dice: Dice) -> AttackResult:
        """Roll the whole attack, spending Boon Points as `boons` says."""
        return play_by_policy(self, dice)

    @property
    def can_be_slow(self) -> bool:
        return not isinstance(self.rules, str)  # house rules can multiply damage many times

    def figures(self) -> dict[str, float]:
        return {
            "chance": self.chance,
            "mean_damage": self.mean_damage,
            "drop_chance": self.drop_chance,
        }
