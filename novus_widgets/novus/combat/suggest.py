"""The best Combat Boons for a hit that has landed, by goal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from novus_widgets.core.work import Progress, Work, finish, part
from novus_widgets.dice.distribution import Distribution, uncertain
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.buying import (
    HIGHEST_SAVE_TN,
    cost_of,
    find_boons,
    forbidden,
    save_chance,
)
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.combat.damage import before_dice, damage_sets_for, hit_odds, usable_boons
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.combat.play import effect_of, second_attack
from novus_widgets.novus.combat.sets import BoonSet, gain_of, tactical_sets
from novus_widgets.novus.fighter import WeaponKind
from novus_widgets.novus.ruleset.rulebook import Rulebook

BoonGoal = Literal["damage", "drop", "stop"]
GOALS: dict[BoonGoal, str] = {
    "damage": "Most damage",
    "drop": "Drop the foe now",
    "stop": "Keep the foe from acting",
}
Ids = tuple[str, ...]
Cases = tuple[tuple[Conditions, float], ...]  # the foe's possible conditions and their chances
DamageParts = tuple[int, tuple[int, ...]]  # the damage before dice, and the dice


class PurchaseWorth(NamedTuple):
    """What a purchase is worth. Compared as a tuple, later parts break ties."""

    value: float  # the mean damage, or the chance of reaching the goal
    stunned_rounds: float
    mean_damage: float


class Tactic(NamedTuple):
    """What a purchase's boons other than damage do, given the chances of their Saves."""

    second_attack: int | None  # its modifier
    finds: Cases  # the foe, as the second attack finds it
    survives: float
    unstunned: float
    stunned_rounds: float


class HeadCase(NamedTuple):
    """The damage results that bring the same number of extra head points."""

    extra: int
    chance: float
    dealt: tuple[tuple[int, float], ...]
    mean: float  # its part of the mean damage


# The damage, the boons for damage, the other boons, and the points that are left.
Purchase = tuple[DamageParts, Ids, Ids, int]


class FollowUp:
    """The damage of a second attack, with its chances cached."""

    def __init__(self, mean: float, damage: Distribution) -> None:
        self.mean, self.at_most = mean, lru_cache(4096)(damage.at_most)


NO_FOLLOW_UP = FollowUp(0.0, Distribution.constant(0))


@lru_cache(maxsize=32)
def _follow_up(first: Attack, modifier: int, foe: Conditions) -> FollowUp:
    attack = second_attack(first, modifier).replace(boons="damage", foe_blocks=False)
    attack = attack.with_foe_in(foe)
    return FollowUp(attack.mean_damage, attack.damage_up_to(attack.defender.hits_to_drop))


@lru_cache(maxsize=128)
def _tactical_sets(book: Rulebook, weapon: WeaponKind) -> list[BoonSet]:
    return sorted(tactical_sets(usable_boons(book, weapon)), key=lambda each: each.cost)


class LandedHit:
    """Finds the best boons for one hit with `points` to spend.

    A second attack is assumed to buy the most damage. With `dealt`, the hit is a head shot whose
    damage is done: `settled` is already bought, and `points` includes the extra ones. Before that,
    a head shot's worth counts the best use of its extra points.
    """

    def __init__(
        self, attack: Attack, margin: int, points: int, settled: Ids = (), dealt: int | None = None
    ) -> None:
        self.attack, self.margin, self.points = attack, margin, points
        self.settled, self.dealt = settled, dealt
        self.book, self.profile = attack.book, attack.profile
        self._foe = attack.foe.conditions
        self.extras_to_come = attack.called_shot == "head" and dealt is None
        # Beyond these, more points raise no Save's TN and buy nothing more. So the cases that have
        # more are all alike, and are weighed only once.
        self._most_earned = HIGHEST_SAVE_TN - self.book.rolls.save_tn
        self._most_spare = cost_of(list(self.book.boons.values()))
        # Each is asked the same thing many times while sets are compared. House rules can make
        # millions of those, so only the latest are kept.
        self._saved = lru_cache(20_000)(lambda id, n: save_chance(attack, self.book.boons[id], n))
        self._tactic = lru_cache(50_000)(self._weigh)
        self._after = lru_cache(4096)(self._applied)
        self._branches = lru_cache(128)(self._split)
        self._follow_up = lru_cache(4096)(self._second_damage)
        self._standing = lru_cache(1024)(self._left_standing)
        self._escapes = lru_cache(50_000)(self._least_escapes)
        self._mind_sets = lru_cache(None)(self._open_to_the_head)

    def damage(self, bought: Ids) -> Distribution:
        """Return the odds of this hit's damage, without any second attack."""
        return hit_odds(*self._blow(bought), self.profile.least)

    def worth(self, bought: Ids, goal: BoonGoal) -> PurchaseWorth:
        """Return what buying these boons is worth toward a goal."""
        ids = self.settled + bought
        spare = self.points - cost_of(find_boons(self.book, ids))
        return finish(self._worth(self._blow(bought), ids, spare, goal))

    def best(self, goal: BoonGoal) -> Work[Ids]:
        """Return the legal purchase that is worth the most. Ties go to the cheapest."""
        best: tuple[tuple[float, ...], Ids] | None = None
        for share, (blow, for_damage, others, spare) in self._options(goal):
            weighing = self._worth(blow, self.settled + others, spare, goal)
            worth = yield from part(weighing, share, share)
            rank = (*(round(figure, 12) for figure in worth), spare)
            if best is None or rank > best[0]:
                best = rank, for_damage + others
        assert best is not None  # buying nothing is always an option
        return best[1]

    @property
    def weighings(self) -> int:
        """About how many cases `best` compares for its slowest goal."""
        sets = _tactical_sets(self.book, self.profile.weapon)
        if self.dealt is not None:
            return len(sets)
        tactics = [each for each in sets if each.cost <= self.points]
        spans = [1 + sum(each.gain.dice) for _, each in self._strongest(tactics)]
        if not self.extras_to_come:
            return len(spans) * len(tactics) + sum(spans)
        step = wounds.head_step(self.book, self.attack.defender)
        # What a head shot can buy later is weighed once for many cases, and costs about a tenth.
        return sum(1 + span // step for span in spans) * len(sets) // 10 + sum(spans)

    def _blow(self, bought: Ids) -> DamageParts:
        if self.dealt is not None:
            return self.dealt, ()
        gain = gain_of(find_boons(self.book, bought))
        return before_dice(self.profile, self.margin, gain), gain.dice

    def _options(self, goal: BoonGoal) -> Iterator[tuple[float, Purchase]]:
        """Yield each purchase that could be best, with about the share of them that came before."""
        if self.dealt is not None:
            spare = self.points - cost_of(find_boons(self.book, self.settled))
            sets = [each for each in self._mind_sets(self.settled) if each.cost <= spare]
            for done, each in enumerate(sets):
                yield done / len(sets), (self._blow(()), (), each.ids, spare - each.cost)
            return
        tactics = [each for each in self._tactics() if self._may_pay(each, goal)]
        blows = list(self._strongest(tactics))
        for done, ((fixed, blow), tactic) in enumerate(product(blows, tactics)):
            spare = self.points - blow.cost - tactic.cost
            if spare >= 0 and blow.barred.isdisjoint(tactic.ids):
                purchase = (fixed, blow.gain.dice), blow.ids, tactic.ids, spare
                yield done / (len(blows) * len(tactics)), purchase

    def _tactics(self) -> Iterator[BoonSet]:
        """Yield the sets of other boons. A disarm counts if it would lower the foe's DEF."""
        usable = usable_boons(self.book, self.profile.weapon)
        disarms = [
            b for b in usable if EFFECTS[b.effect].needs_weapon and self.attack.foe.to_defense
        ]
        for each in _tactical_sets(self.book, self.profile.weapon):
            yield each
            for boon in disarms:
                yield each._replace(ids=(*each.ids, boon.id), cost=each.cost + boon.cost)

    def _strongest(self, tactics: Sequence[BoonSet]) -> Iterator[tuple[int, BoonSet]]:
        """Yield the damage sets that no cheaper one matches. More damage never harms a goal."""
        tactical = frozenset(id for each in tactics for id in each.ids)
        options = damage_sets_for(self.book, self.profile.weapon)
        damages = before_dice(self.profile, self.margin, options.gains).tolist()
        record: dict[object, int] = {}
        for fixed, each in sorted(
            zip(damages, options.sets, strict=True), key=lambda x: (x[1].cost, -x[0])
        ):
            family = (each.gain.dice, each.barred & tactical)
            if each.cost <= self.points and fixed > record.get(family, fixed - 1):
                record[family] = fixed
                yield fixed, each

    def _may_pay(self, tactic: BoonSet, goal: BoonGoal) -> bool:
        if tactic.cost > self.points:
            return False
        boons = find_boons(self.book, tactic.ids)
        effects = {EFFECTS[boon.effect].tactic or "opening" for boon in boons}
        idle = {"damage": {"stop", "kill"}, "drop": {"stop"}, "stop": set()}[goal]
        if "attack" not in effects:
            idle |= {"opening"}
        # What a head shot can buy after its damage is never better bought before.
        can_wait = self.extras_to_come and any(boon.mind for boon in boons)
        return not (effects & idle or can_wait) and self._legal(boons, [])

    def _legal(self, boons: Sequence[Boon], held: Sequence[Boon]) -> bool:
        return not any(
            forbidden(boon, [*held, *(other for other in boons if other is not boon)], self.attack)
            for boon in boons
        )

    def _open_to_the_head(self, held: Ids) -> list[BoonSet]:
        bought = find_boons(self.book, held)
        return [
            each
            for each in _tactical_sets(self.book, self.profile.weapon)
            if all(self.book.boons[id].mind for id in each.ids)
            and self._legal(find_boons(self.book, each.ids), bought)
        ]

    def _worth(
        self, blow: DamageParts, ids: Ids, spare: int, goal: BoonGoal
    ) -> Work[PurchaseWorth]:
        fails = rounds = mean = 0.0
        hope = False  # whether the goal can be reached at all, which rounding must not hide
        for done, branch in enumerate(branches := self._branches(*blow)):
            yield Progress(done / len(branches))
            earned = min(self.points + branch.extra, self._most_earned)
            tactic = self._tactic(ids, earned)
            mean += branch.mean
            for chance, damage in self._follow_up(tactic.second_attack, tactic.finds):
                mean += branch.chance * chance * damage.mean
            if goal == "damage":
                continue
            left = min(spare + branch.extra, self._most_spare)
            escapes, stunned = self._escapes(ids, earned, left, goal)
            standing = self._standing(branch, tactic.second_attack, tactic.finds)
            fails += standing * escapes
            rounds -= standing * stunned
            endless = tactic.second_attack is not None and self.book.dice.explode
            hope = hope or endless or escapes < 1 or standing < branch.chance
        if goal == "damage":
            return PurchaseWorth(mean, 0.0, mean)
        if not fails or not hope:
            return PurchaseWorth(float(not fails), rounds, mean)
        return PurchaseWorth(uncertain(1 - fails), rounds, mean)

    def _least_escapes(
        self, ids: Ids, earned: int, spare: int, goal: BoonGoal
    ) -> tuple[float, float]:
        """Return the lowest `_escapes` over the uses of a head shot's remaining points."""
        later = self._mind_sets(ids) if self.extras_to_come else [BoonSet()]
        return min(
            _escapes(self._tactic(ids + each.ids, earned), goal)
            for each in later
            if each.cost <= spare
        )

    def _split(self, fixed: int, dice: tuple[int, ...]) -> list[HeadCase]:
        odds, attack = hit_odds(fixed, dice, self.profile.least), self.attack
        extras = np.zeros_like(odds.outcomes)
        if self.extras_to_come:
            extras = wounds.head_points(
                self.book, attack.defender, attack.spot_damage, odds.outcomes
            )
        groups = defaultdict(list)
        columns = (extras.tolist(), odds.outcomes.tolist(), odds.chances.tolist())
        for extra, dealt, chance in zip(*columns, strict=True):
            groups[extra].append((dealt, chance))
        return [
            HeadCase(n, sum(p for _, p in dealt), tuple(dealt), sum(d * p for d, p in dealt))
            for n, dealt in groups.items()
        ]

    def _applied(self, id: str, foe: Conditions) -> Conditions:
        return effect_of(self.book.boons[id], self.attack).applied(foe)

    def _cases(self, boons: Sequence[Boon], earned: int) -> Cases:
        cases = {self._foe: 1.0}
        for boon in boons:
            saved, before, cases = self._saved(boon.id, earned), cases, defaultdict(float)
            for foe, chance in before.items():
                cases[foe] += chance * saved
                cases[self._after(boon.id, foe)] += chance * (1 - saved)
        return tuple((foe, chance) for foe, chance in cases.items() if chance)

    def _weigh(self, ids: Ids, earned: int) -> Tactic:
        """Return what these boons do. Each has its own Save, so different kinds are independent."""
        kinds = defaultdict(list)
        for boon in find_boons(self.book, ids):
            kind = EFFECTS[boon.effect]
            kinds["opening" if kind.needs_weapon else kind.tactic].append(boon)
        second = next((boon.amount for boon in kinds["attack"]), None)
        openings = [boon for boon in kinds["opening"] if EFFECTS[boon.effect].on == "foe"]
        stuns = self._cases(kinds["stop"], earned)
        return Tactic(
            second,
            () if second is None else self._cases(openings, earned),
            sum(p for foe, p in self._cases(kinds["kill"], earned) if foe.health != "dead"),
            sum(p for foe, p in stuns if not foe.stunned),
            sum(p * foe.stunned for foe, p in stuns),
        )

    def _second_damage(self, modifier: int | None, finds: Cases) -> list[tuple[float, FollowUp]]:
        if modifier is None:
            return []
        return [(chance, _follow_up(self.attack, modifier, foe)) for foe, chance in finds]

    def _left_standing(self, branch: HeadCase, modifier: int | None, finds: Cases) -> float:
        """Return the chance that this case happens and the foe has hits left after both attacks."""
        hits = self.attack.defender.hits_to_drop
        cases = self._follow_up(modifier, finds) or [(1.0, NO_FOLLOW_UP)]
        return sum(
            chance * weight * damage.at_most(hits - dealt - 1)
            for dealt, chance in branch.dealt
            for weight, damage in cases
        )


def _escapes(tactic: Tactic, goal: BoonGoal) -> tuple[float, float]:
    """Return the chance that the goal fails on a foe with hits left, and minus its stun rounds."""
    if goal == "drop":
        return tactic.survives, 0.0
    return tactic.survives * tactic.unstunned, -tactic.survives * tactic.stunned_rounds
