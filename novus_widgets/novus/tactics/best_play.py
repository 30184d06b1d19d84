"""Best play: the chance to win a whole duel against a foe who makes plain attacks."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from novus_widgets.core.errors import InputError
from novus_widgets.core.work import Work, for_each, part
from novus_widgets.dice.distribution import Distribution, Floats, Ints, uncertain
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.tactics.attack_table import AttackTable
from novus_widgets.novus.tactics.candidates import Candidate, Round
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.replies import Reply
from novus_widgets.novus.tactics.search import Shares, splits_to_try
from novus_widgets.novus.tactics.solver import TIE, Choices, at_least, solve, toeplitz, undominated

MOST_HITS = 500
LEAST_TABLE_SIZE = 40


def why_too_many_hits(*fighters: Fighter) -> str:
    hits, name = max((each.hits_to_drop, each.name) for each in fighters)
    text = (
        f"The best way to win a duel can be worked out for up to {MOST_HITS} hits, and {name} has "
        f"{hits:,}."
    )
    return text if hits > MOST_HITS else ""


def table_size(fighter: Fighter) -> int:
    """Return how many hits the table covers. The minimum keeps its chart useful at low hits."""
    return max(fighter.hits_to_drop, LEAST_TABLE_SIZE)


class Plan(NamedTuple):
    """A candidate for a round, with the split of its pool."""

    candidate: Candidate
    bonuses: Shares

    @property
    def advice(self) -> str:
        return self.candidate.move.advice(self.bonuses, self.candidate.moved)


class SplitDamage(NamedTuple):
    """The splits of one pool that can be best, with their damage in the form of `Choices`."""

    splits: list[Shares]
    first: Floats
    dealt: Floats


class BestPlay:
    """The best option and the chance to win at every pair of hits.

    `now` is the present round. In later ones nobody has a condition. `chances` and `policy` are
    those of a later round, indexed by [own hits - 1, foe's hits - 1]. It has no answers until
    `work` has run.
    """

    def __init__(self, now: Round) -> None:
        later, attack = now.later, now.attack
        self.now, self.later = now, later
        if why := why_too_many_hits(attack.attacker, attack.defender):
            raise InputError(why, rule="best-play")
        self.hits, self.foe_hits = attack.attacker.hits_to_drop, attack.defender.hits_to_drop
        self.height, self.width = table_size(attack.attacker), table_size(attack.defender)
        self.exact = all(
            each.is_small and preparation.attack.own.most_attacks <= MOST_ATTACKS
            for each in (now, later)
            for preparation in each.preparations.values()
        )
        self._dealt = lru_cache(4096)(self._add_up)
        self._taken = cache(lambda reply: _as_array(reply.first_damage(self.height), self.height))
        self._weights = cache(self._weigh)

    def work(self) -> Work[None]:
        """Fill in the chances, the policy and the best split for each of this round's options."""
        now, later, damage_by_split = self.now, self.later, cache(self._split_damage)

        def of(candidate: Candidate) -> SplitDamage:
            return damage_by_split(
                candidate.table, candidate.move.attacks, candidate.pool, candidate.splits
            )

        # Only guarding gets nowhere, so the policy has no use for it.
        guarded: dict[Reply, list[tuple[Candidate, SplitDamage]]] = defaultdict(list)
        attacking = [candidate for candidate in later.candidates if candidate.table] or [later.idle]

        def add(candidate: Candidate) -> None:
            guarded[later.reply(candidate, plain=True)].append((candidate, of(candidate)))

        yield from part(for_each(attacking, add), 0, 0.2)
        self.plans: list[Plan] = []
        choosing = for_each(list(guarded), lambda reply: self._choices(reply, guarded[reply]))
        groups = yield from part(choosing, 0.2, 0.3)
        self.chances, self.policy = yield from part(solve(groups, later.timing.lead), 0.3, 0.75)
        self._plain_chances, _ = yield from part(self._solve_plainly(), 0.75, 0.9)
        self.is_stalemate = not any(g.dealt[:, 1:].any() or g.taken[1:].any() for g in groups)
        splitting = for_each(now.candidates, lambda each: (each, self._best_split(each, of(each))))
        self.splits = dict((yield from part(splitting, 0.9, 1)))
        self._dealt.cache_clear()

    def plan_at(self, hits: int, foe_hits: int) -> Plan:
        return self.plans[int(self.policy[hits - 1, foe_hits - 1])]

    def chance(self, candidate: Candidate, bonuses: Shares, plainly: bool = False) -> float:
        """Return the chance to win by this option now.

        Best play follows, or plain attacks if `plainly`.
        """
        acts, chance = self.now.timing.acts, 0.0
        for share, plan in ((acts, Plan(candidate, bonuses)), (1 - acts, Plan(self.now.idle, ()))):
            if share:
                chance += share * float(self._value(plan.candidate, *self._blows(plan), plainly))
        if chance > 1 - 1e-9 and not plainly and self._is_certain(candidate, bonuses):
            return 1.0
        return uncertain(chance) if chance or self.now.attack.book.dice.explode else 0.0

    def regrets(self, plan: Plan) -> Floats:
        """Return what a later round of this plan costs in the chance to win, by pair of hits."""
        first, dealt = self._blows(plan)
        taken = self._taken(self.later.reply(plan.candidate, plain=True))
        after = toeplitz(taken[:-1]) @ (self.chances @ toeplitz(dealt[:-1]).T + at_least(dealt))
        return (
            self.chances
            - after
            - self.later.timing.lead * np.outer(at_least(taken), at_least(first))
        )

    def _solve_plainly(self) -> Work[tuple[Floats, Ints]]:
        candidate = next((w for w in self.later.candidates if w.move == Move(1)), self.later.idle)
        dealt = self._dealt(candidate.table, (candidate.pool,) * candidate.move.attacks)
        taken = self._taken(self.later.reply(candidate, plain=True))
        return solve([Choices(dealt[None], dealt[None], taken)], self.later.timing.lead)

    def _is_certain(self, candidate: Candidate, bonuses: Shares) -> bool:
        """Return whether the foe surely drops before it can drop you, or can never hurt you."""
        now, table = self.now, candidate.table
        if now.timing.acts < 1:
            return False
        if table and now.timing.lead == 1 and table.drop_chance(bonuses[:1]) == 1:
            return True
        reach = max(self.hits - now.attack.conditions.bleeding, 0)
        if now.reply(candidate, plain=True).first_damage(self.hits).at_least(reach):
            return False
        replies = {self.later.reply(plan.candidate, plain=True) for plan in self.plans}
        is_safe = any(not each.first_damage(1).at_least(1) for each in replies)
        return is_safe or bool(table and table.drop_chance(bonuses) == 1)

    def _blows(self, plan: Plan) -> tuple[Floats, Floats]:
        table = plan.candidate.table
        return self._dealt(table, plan.bonuses[:1]), self._dealt(table, plan.bonuses)

    def _add_up(self, table: AttackTable | None, shares: Shares) -> Floats:
        width = self.width
        if not (table and shares):
            return _as_array(Distribution.constant(0), width)
        if len(shares) == 1:
            return _as_array(table.damage_up_to(shares[0], width), width)
        whole = np.convolve(self._dealt(table, shares[:1]), self._dealt(table, shares[1:]))
        whole[width] = whole[width:].sum()
        return whole[: width + 1].copy()

    def _split_damage(
        self, table: AttackTable | None, attacks: int, pool: int, splits: bool
    ) -> SplitDamage:
        tried = [(pool,) * attacks]
        if splits:
            rows, is_all = splits_to_try(pool, attacks)
            tried, self.exact = list(map(tuple, rows.tolist())), self.exact and is_all
        first = np.array([self._dealt(table, each[:1]) for each in tried])
        dealt = np.array([self._dealt(table, each) for each in tried])
        kept = undominated(first, dealt) if len(tried) > 1 else np.array([0])
        return SplitDamage([tried[row] for row in kept], first[kept], dealt[kept])

    def _choices(
        self, reply: Reply, candidates: Sequence[tuple[Candidate, SplitDamage]]
    ) -> Choices:
        plans = [Plan(candidate, split) for candidate, each in candidates for split in each.splits]
        first = np.vstack([each.first for _, each in candidates])
        dealt = np.vstack([each.dealt for _, each in candidates])
        kept = undominated(first, dealt)
        self.plans += [plans[row] for row in kept]
        return Choices(first[kept], dealt[kept], self._taken(reply))

    def _best_split(self, candidate: Candidate, damage_by_split: SplitDamage) -> Shares:
        if len(damage_by_split.splits) == 1:
            return damage_by_split.splits[0]
        values = self._value(candidate, damage_by_split.first, damage_by_split.dealt)
        return damage_by_split.splits[int((values >= values.max() - TIE).argmax())]

    def _value(
        self, candidate: Candidate, first: Floats, dealt: Floats, plainly: bool = False
    ) -> Floats:
        by_first, by_dealt = self._weights(self.now.reply(candidate, plain=True), plainly)
        return first @ by_first + dealt @ by_dealt

    def _weigh(self, reply: Reply, plainly: bool) -> tuple[Floats, Floats]:
        """Return what each amount of the first blow, and of all, adds to the chance to win."""
        attack, timing, hits, foe_hits = self.now.attack, self.now.timing, self.hits, self.foe_hits
        taken = self._taken(reply) * timing.foe_acts
        taken[0] += 1 - timing.foe_acts
        # Bleeding is taken when the round ends, if both still stand.
        left = hits - attack.conditions.bleeding - np.arange(hits)
        foe_left = foe_hits - attack.foe_conditions.bleeding - np.arange(foe_hits)
        table = self._plain_chances if plainly else self.chances
        after = (taken[:hits] * (left > 0)) @ np.where(
            foe_left > 0, table[np.ix_(np.maximum(left, 1) - 1, np.maximum(foe_left, 1) - 1)], 1
        )
        drops = np.arange(self.width + 1) >= foe_hits
        by_dealt = drops * taken[:hits].sum()
        by_dealt[:foe_hits] = after
        return drops * timing.lead * taken[hits:].sum(), by_dealt


def _as_array(damage: Distribution, most: int) -> Floats:
    chances = np.zeros(most + 1)
    chances[damage.low : damage.high + 1] = damage.chances
    return chances
