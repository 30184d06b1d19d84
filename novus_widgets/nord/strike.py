"""One attack roll with its modifiers worked out: its odds, its damage and its dice."""

from typing import NamedTuple

from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.damage import DamageRoll, HitDamage
from novus_widgets.nord.mishap import Mishap, MishapResult
from novus_widgets.nord.protection import Protection

PERCENT = 100


class MissRoll(Value):
    """The d100 that a hit must also pass when the attack has a miss chance."""

    face: int
    chance: int

    @property
    def misses(self) -> bool:
        return self.face <= self.chance


class StrikeRoll(Value):
    """One attack roll, the roll to confirm it if it threatened, and its damage."""

    attack: d20.D20
    confirmation: d20.D20 | None = None
    damage: DamageRoll | None = None
    fumble: d20.D20 | None = None  # a spell's second roll, after a natural 1
    mishap: MishapResult | None = None
    miss_roll: MissRoll | None = None

    @property
    def hit(self) -> bool:
        return self.attack.success and not (self.miss_roll and self.miss_roll.misses)

    @property
    def critical(self) -> bool:
        return self.confirmation is not None and self.confirmation.success


class Strike(NamedTuple):
    """One attack roll with all its modifiers worked out. Without a `threat` it has no criticals."""

    terms: tuple[Term, ...]
    target: int
    threat: int = d20.SIDES + 1
    multiplier: int = 1
    blow: HitDamage | None = None
    mishaps: Mishap | None = None  # for a spell, the table to roll on after a fumble
    miss_chance: int = 0  # in percent

    @property
    def bonus(self) -> int:
        return total(self.terms)

    def against(self, protection: Protection) -> "Strike":
        """Return the same attack on a target that has this protection."""
        return self._replace(blow=self.blow and self.blow._replace(protection=protection))

    @property
    def _roll_chance(self) -> float:
        return d20.chance(self.bonus, self.target)

    @property
    def chance(self) -> float:
        return self._roll_chance * (1 - self.miss_chance / PERCENT)

    @property
    def critical_chance(self) -> float:
        threats = range(self.threat, d20.SIDES + 1)
        return d20.chance(self.bonus, self.target, faces=threats) * self.chance

    def _hit_cases(self) -> list[tuple[float, HitDamage]]:
        """Return the chance and the damage of an ordinary hit, and of a critical hit."""
        if self.blow is None:
            return []
        critical = self.critical_chance
        multiplied = self.blow._replace(times=self.multiplier)
        return [(self.chance - critical, self.blow), (critical, multiplied)]

    @property
    def damage(self) -> Distribution:
        nothing = (1 - self.chance, Distribution.constant(0))
        hits = [(chance, blow.dealt) for chance, blow in self._hit_cases()]
        return Distribution.mix([nothing, *hits]) if hits else nothing[1]

    @property
    def mean_damage(self) -> float:
        return float(sum(chance * blow.mean for chance, blow in self._hit_cases()))

    def mean_of_hit(self, face: int, ac: int) -> float:
        """Return the mean damage of a hit with this face, with criticals confirmed against `ac`."""
        if self.blow is None:
            return 0.0
        confirmed = d20.chance(self.bonus, ac) * (face >= self.threat)
        critical = self.blow._replace(times=self.multiplier)
        return (1 - confirmed) * self.blow.mean + confirmed * critical.mean

    @property
    def mishap_chance(self) -> float:
        return (1 - self._roll_chance) / d20.SIDES if self.mishaps else 0.0

    def play(self, dice: Dice, name: str) -> StrikeRoll:
        attack = d20.throw(dice, name, self.terms, self.target)
        if attack.face == 1 and self.mishaps:
            again = d20.throw(dice, "confirming the fumble", self.terms, self.target)
            mishap = None if again.success else self.mishaps.play(dice)
            return StrikeRoll(attack=attack, fumble=again, mishap=mishap)
        confirmation = damage = miss_roll = None
        if attack.success and self.miss_chance:
            miss_roll = MissRoll(
                face=dice.throw(PERCENT, "the miss chance"), chance=self.miss_chance
            )
            if miss_roll.misses:
                return StrikeRoll(attack=attack, miss_roll=miss_roll)
        if attack.success and attack.face >= self.threat:
            confirmation = d20.throw(dice, "confirming the critical", self.terms, self.target)
        if attack.success and self.blow:
            times = self.multiplier if confirmation and confirmation.success else 1
            damage = self.blow._replace(times=times).play(dice, f"the damage of {name}")
        return StrikeRoll(
            attack=attack, confirmation=confirmation, damage=damage, miss_roll=miss_roll
        )


class Volley(NamedTuple):
    """The attack rolls of one turn, taken together."""

    strikes: tuple[Strike, ...]

    @property
    def hits(self) -> Distribution:
        return successes(strike.chance for strike in self.strikes)

    @property
    def damage(self) -> Distribution:
        return sum((each.damage for each in self.strikes), Distribution.constant(0))

    @property
    def mean_damage(self) -> float:
        return sum(strike.mean_damage for strike in self.strikes)

    def against(self, ac: int) -> "Volley":
        return Volley(tuple(strike._replace(target=ac) for strike in self.strikes))
