"""Several melee attacks in one round, from one pool of Attack Bonus."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Loose, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, listed, signed
from novus_widgets.core.work import CachedWork, Progress, Work, in_turn
from novus_widgets.dice.distribution import Distribution, Floats, trimmed, uncertain
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions
from novus_widgets.novus.combat.damage import VAST, DamageProfile, capped, damage_odds, drop_chance
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.limits import why_no_pool
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.ruleset.rulebook import Rulebook

MOST_ATTACKS = 12
FAINT = 1e-20  # the far end of an endless sum is dropped from here, to keep it short
KEPT_UP_TO = 20_000  # damage; the odds of a harder blow are too large to keep by the hundred
COSTLY_MULTIPLICATIONS = 1e10
FoeIndex = Annotated[int, Whole(0, MOST_ATTACKS - 1)]


class MultipleResult(Value):
    results: tuple[AttackResult, ...]

    @property
    def damage(self) -> int:
        return sum(result.damage for result in self.results)


def _refuse(field: str, text: str) -> InputError:
    return InputError(text, field=field, rule="multiple-attacks")


class MultipleAttacks(Playable[MultipleResult]):
    """`attack`, made several times. Foe 0 is its defender, and `others` are foes 1, 2 and so on.

    With no `shares` the pool is split evenly, and with no `targets` the foes take turns.
    `other_conditions` are those of `others`, in order.

    Args:
        attack: The attack that is repeated. By default, a sample one.
        attacks: How many are made.
        shares: Each attack's share of the pool.
        others: Further foes.
        targets: The number of the foe that each attack is aimed at.
        other_conditions: The conditions of each of `others`.
    """

    kind: ClassVar[str] = "novus.multiple-attacks"

    attack: Attack = Field(default_factory=lambda: Attack().replace(attacker__attack_bonus=16))
    attacks: Annotated[int, Whole(2, MOST_ATTACKS)] = Field(default=2, title="Attacks")
    shares: Loose[tuple[Amount, ...]] = Field(default=(), max_length=MOST_ATTACKS, title="Shares")
    others: Loose[tuple[AnyFighter, ...]] = Field(default=(), max_length=MOST_ATTACKS - 1)
    targets: Loose[tuple[FoeIndex, ...]] = Field(
        default=(), max_length=MOST_ATTACKS, title="Targets"
    )
    other_conditions: Loose[tuple[Conditions, ...]] = Field(default=(), max_length=MOST_ATTACKS - 1)

    @model_validator(mode="after")
    def _allowed(self) -> Self:
        attack = self.attack
        if not attack.melee:
            raise _refuse("attack.attacker.weapon_kind", "multiple attacks must be melee attacks.")
        if (
            attack.own.conditions.is_hurried
            or attack.share is not None
            or attack.follow_up is not None
        ):
            raise _refuse(
                "attack",
                "multiple attacks are an action of their own. They cannot follow a cancel or "
                "surprise, or be part of another attack.",
            )
        if why := attack.own.why_not_attacks(self.attacks):
            raise _refuse("attacks", why)
        if len(self.other_conditions) > len(self.others):
            raise _refuse(
                "other_conditions",
                f"has more entries than the {counted(len(self.others), 'other foe')}.",
            )
        for name, given in (("shares", self.shares), ("targets", self.targets)):
            if given and len(given) != self.attacks:
                raise _refuse(
                    name,
                    f"needs one entry for each of the {self.attacks} attacks, not {len(given)}.",
                )
        if max(self.aimed_at) > len(self.others):
            raise _refuse("targets", f"the foes are numbered from 0 to {len(self.others)}.")
        if why := why_no_pool(self.pool):
            raise _refuse("attacks", why)
        if self.shares and attack.attacker.martial_training:
            if set(self.shares) != {self.pool}:
                text = (
                    "with Advanced Martial Training each attack gets the whole pool of "
                    f"{self.pool}."
                )
                raise _refuse("shares", text)
        elif self.shares and sum(self.shares) != self.pool:
            raise _refuse("shares", f"must add up to {self.pool}, not {sum(self.shares)}.")
        return self

    @property
    def foes(self) -> tuple[Fighter, ...]:
        return (self.attack.defender, *self.others)

    def conditions_of(self, other: int) -> Conditions:
        """Return the conditions of the foe at this index of `others`."""
        return self.other_conditions[other] if other < len(self.other_conditions) else UNHINDERED

    def _against(self, foe: int) -> Attack:
        if not foe:
            return self.attack
        return self.attack.against(self.foes[foe], self.conditions_of(foe - 1))

    @property
    def aimed_at(self) -> tuple[int, ...]:
        """The foe of each attack."""
        return self.targets or tuple(index % len(self.foes) for index in range(self.attacks))

    @property
    def pool_terms(self) -> tuple[Term, ...]:
        return self.attack.own.pool_terms(self.attacks, len(set(self.aimed_at)), self.attack.fast)

    @property
    def pool(self) -> int:
        return total(self.pool_terms)

    @property
    def bonuses(self) -> tuple[int, ...]:
        """Each attack's share of the pool."""
        if self.attack.attacker.martial_training:
            return (self.pool,) * self.attacks
        each, spare = divmod(self.pool, self.attacks)
        return self.shares or tuple(each + (index < spare) for index in range(self.attacks))

    @property
    def each(self) -> tuple[Attack, ...]:
        """The attacks one by one. A foe's Block meets only the first that is aimed at it."""
        return _each(self)

    def _on(self, foe: int) -> list[Attack]:
        return [a for a, aimed in zip(self.each, self.aimed_at, strict=True) if aimed == foe]

    def damage_to(self, foe: int) -> Distribution:
        """Return the odds of all the damage that one foe takes."""
        return total_damage((tuple(self._on(Whole(0, len(self.others)).check(foe, "foe"))), None))

    @property
    def damage(self) -> Distribution:
        """The damage to all foes together."""
        return sum(map(self.damage_to, set(self.aimed_at)), Distribution.constant(0))

    @property
    def mean_damage(self) -> float:
        return sum(attack.mean_damage for attack in self.each)

    @property
    def cap(self) -> int | None:
        """Foe 0's hits if the damage to it is too high to count beyond them, or else None."""
        is_vast = sum(attack.most_damage for attack in self._on(0)) > VAST
        return self.attack.defender.hits_to_drop if is_vast else None

    @property
    def first_foes_damage(self) -> Distribution:
        """`damage_to(0)`, with anything more counted as `cap`."""
        return total_damage((tuple(self._on(0)), self.cap))

    @property
    def is_costly(self) -> bool:
        return _multiplications(self._on(0), self.cap) > COSTLY_MULTIPLICATIONS

    def describe_work(self) -> str:
        cases = len(_dodges(self.each[0])[0])
        attacks = f"{counted(len(self._on(0)), 'attack')} to add up"
        return f"{attacks}, for each of {cases} results of the Dodge" if cases > 1 else attacks

    def figures_work(self) -> Work[object]:
        return total_damage.work((tuple(self._on(0)), self.cap))

    @property
    def mean_hits(self) -> float:
        return sum(attack.chance for attack in self.each)

    @property
    def hits(self) -> Distribution:
        """How many of the attacks land."""
        return sum(
            (blows_landed(self._on(foe)) for foe in set(self.aimed_at)), Distribution.constant(0)
        )

    @property
    def chance(self) -> float:
        """The chance that at least one attack hits."""
        chance = self.hits.at_least(1)
        return uncertain(chance) if chance and all(a.chance < 1 for a in self.each) else chance

    @property
    def drop_chance(self) -> float:
        """The chance that foe 0 drops."""
        return drop_chance([self.first_foes_damage], self.attack.defender.hits_to_drop)

    def with_share(self, index: int, share: int) -> Self:
        """Return these attacks with one share changed.

        The others make up for it, the last first.
        """
        shares, index = list(self.bonuses), Whole(0, self.attacks - 1).check(index, "index")
        owed, shares[index] = share - shares[index], share
        for other in reversed(range(self.attacks)):
            if other != index:
                taken = min(owed, shares[other])
                shares[other], owed = shares[other] - taken, owed - taken
        return self.replace(shares=shares)

    @property
    def exchange(self) -> Exchange:
        """These attacks, ready to be played a step at a time."""
        foes = tuple(map(self._against, range(len(self.foes))))
        return Exchange(foes, tuple(zip(self.aimed_at, self.each, strict=True)))

    def play(self, dice: Dice) -> MultipleResult:
        exchange = self.exchange
        while exchange.planned:
            exchange = exchange.roll_by_policy(dice)
        return MultipleResult(results=exchange.results)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.attack.warnings

    def describe(self) -> str:
        foes = listed([self.foes[index].name for index in sorted(set(self.aimed_at))])
        shares = listed([signed(share) for share in self.bonuses])
        return f"{self.attack.attacker.name} makes {self.attacks} attacks on {foes}: {shares}"

    def figures(self) -> dict[str, float]:
        return {
            "chance": self.chance,
            "mean_damage": self.mean_damage,
            "drop_chance": self.drop_chance,
            "mean_hits": self.mean_hits,
        }


@lru_cache(maxsize=32)
def _each(several: MultipleAttacks) -> tuple[Attack, ...]:
    made, aimed_at = [], several.aimed_at
    for index, (share, foe) in enumerate(zip(several.bonuses, aimed_at, strict=True)):
        attack = several._against(foe)
        blocks = attack.foe_blocks and foe not in aimed_at[:index]
        made.append(attack.replace(share=share, foe_blocks=blocks))
    return tuple(made)


def _dodges(attack: Attack) -> tuple[dict[int, float], Distribution]:
    """Return the chance of each DEF gain from the foe's Dodge, and the odds of the attack dice."""
    gains = dodge.defense_bonus if (dodge := attack.dodge) else Distribution.constant(0)
    # A Dodge without limit can beat any attack, though its faintest results are left out here.
    dice = dice_odds(attack.book) + Distribution(0, [1.0], (gains.endless[1], False))
    chances = enumerate(gains.chances.tolist(), gains.low)
    return {gain: chance for gain, chance in chances if chance > FAINT}, dice


def _add_up(asked: tuple[tuple[Attack, ...], int | None]) -> Work[Distribution]:
    """Return the damage of several attacks on one foe, who dodges once for all of them.

    It is asked with the attacks, and the damage at which to stop counting, if any.
    """
    attacks, most = asked
    if not attacks:
        return Distribution.constant(0)
    gains, dice = _dodges(attacks[0])
    blows = [(a.profile, a.unblocked_chance, a.total_bonus - a.target) for a in attacks]
    keeps = len(gains) > 1 and (most or max(a.most_damage for a in attacks)) <= KEPT_UP_TO
    dealt = partial(_kept_dealt if keeps else _dealt, attacks[0].book, dice.endless, most)

    def summed(gain: int) -> Work[Distribution]:
        faint, whole = FAINT / gains[gain], None
        for done, (how, share, edge) in enumerate(blows, 1):
            blow = trimmed(dealt(how, share, edge - gain), faint)
            whole = blow if whole is None else trimmed(capped(whole + blow, most), faint)
            yield Progress(done / len(blows))
        assert whole is not None
        return whole

    sums = yield from in_turn([summed(gain) for gain in gains])
    return Distribution.mix(zip(gains.values(), sums, strict=True))


total_damage = CachedWork(_add_up, 16)


def _multiplications(attacks: Sequence[Attack], most: int | None) -> float:
    """Estimate the work of `_add_up` in multiplications, counting numpy's cost for each call."""
    if not attacks:
        return 0
    first, gains = attacks[0], _dodges(attacks[0])[0]
    blow = trimmed(first.damage_up_to(most), FAINT)
    # A Dodge lengthens no blow, but capped ones may all lie on the cap until it comes.
    width = most if most and first.foe_dodges else len(blow.chances)
    sums = sum(min(width * count, most or VAST) * width for count in range(1, len(attacks)))
    return len(gains) * (sums + len(attacks) * (500_000 + 10 * blow.high))


def _dealt(
    book: Rulebook,
    endless: tuple[bool, bool],
    most: int | None,
    profile: DamageProfile,
    unblocked: float,
    edge: int,
) -> Distribution:
    dice = dice_odds(book)
    margin = Distribution(dice.low + edge, dice.chances, endless)
    return damage_odds(book, profile, margin, unblocked, most)


# A better Dodge against a larger share is the same blow.
_kept_dealt = lru_cache(maxsize=128)(_dealt)


def blows_landed(attacks: list[Attack]) -> Distribution:
    """Return the odds of how many attacks hit one foe, who dodges once for all of them."""
    gains, dice = _dodges(attacks[0])
    # A row for each number of hits so far, and a column for each gain.
    counts: Floats = np.array([list(gains.values())])
    reaches, falls_short = cache(dice.at_least), cache(dice.at_most)
    for attack in attacks:
        edge, share = attack.total_bonus - attack.target, attack.unblocked_chance
        miss = np.array([falls_short(gain - edge - 1) for gain in gains]) * share + (1 - share)
        hit = np.array([reaches(gain - edge) for gain in gains]) * share
        none = np.zeros((1, len(gains)))
        counts = np.vstack([counts * miss, none]) + np.vstack([none, counts * hit])
    return Distribution(0, counts.sum(axis=1))
