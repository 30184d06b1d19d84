"""Finding the shares of a pool that serve a goal best."""

from functools import lru_cache
from itertools import permutations
from math import ceil
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from novus_widgets.core.work import Work, for_each
from novus_widgets.dice.distribution import Floats, Ints
from novus_widgets.novus.tactics.attack_table import AttackTable

SplitGoal = Literal["damage", "hits", "drop"]
Shares = tuple[int, ...]

EXACT_UP_TO = 40  # AB: this far, every split is tried under the standard rules
CELLS = 256  # past it, the most steps that the foe's hits are cut into
FEW = 100
MOST_SPLITS = 200_000
STEP_EFFORT = 1e6  # multiplications, after which the search can be stopped
ALL_TRIED = 400  # more than any pool of an AB of EXACT_UP_TO has, under the standard rules


class FoundSplit(NamedTuple):
    shares: Shares  # the largest first
    exact: bool = True


class Knapsack:
    """Finds the best shares for every pool at once, where each attack is scored on its own."""

    def __init__(self, scores: Floats) -> None:
        self.scores = self.best = scores
        self.last_shares: list[Ints] = []  # for 2, 3, … attacks, by pool

    def shares(self, attacks: int, pool: int) -> Shares:
        size = len(self.scores)
        while len(self.last_shares) < attacks - 1:
            padded = np.concatenate([self.best[::-1], np.full(size - 1, -np.inf)])
            totals = sliding_window_view(padded, size)[::-1] + self.scores  # [pool, last share]
            self.last_shares.append(totals.argmax(axis=1))
            self.best = totals[np.arange(size), self.last_shares[-1]]
        shares = []
        for last in reversed(self.last_shares[: attacks - 1]):
            shares.append(int(last[pool]))
            pool -= shares[-1]
        return tuple(sorted([*shares, pool], reverse=True))


class Splitter:
    """Finds the best split for a goal. `table` must cover shares from 0 to the largest pool."""

    def __init__(self, table: AttackTable, goal: SplitGoal) -> None:
        self.table, self.goal = table, goal
        means = table.means
        # Of splits that land equally many hits, this picks the one that deals the most.
        scores = table.chances + 1e-12 * means / (1 + means.max()) if goal == "hits" else means
        self.knapsack = Knapsack(scores[-table.low :])

    def best(self, attacks: int, pool: int, effort: float, climb: bool = True) -> Work[FoundSplit]:
        """Return the best split found.

        Every split is tried if that fits in `effort` multiplications.
        """
        shares = self.knapsack.shares(attacks, pool)
        if self.goal != "drop":
            return FoundSplit(shares)
        table = self.table
        fine = table.cell == 1
        count = count_splits(pool, attacks)
        if count > FEW:
            likely, at_most = table.drop_scores(np.array([shares, [pool] * attacks]))
            if likely == at_most:  # even the whole pool on every attack would do no better
                return FoundSplit(shares, fine)
        if count <= MOST_SPLITS and count * attacks * table.width <= effort:
            splits = (_kept_splits if count <= FEW else all_splits)(pool, attacks)
            return FoundSplit((yield from self._pick_in_steps(splits)), fine)
        shares = yield from self._pick_in_steps(np.array([shares, *_even_splits(pool, attacks)]))
        return FoundSplit(self._climb(shares) if climb else shares, exact=False)

    def _pick_in_steps(self, splits: Ints) -> Work[Shares]:
        """Pick the best of each batch of splits, and then the best of those."""
        batches = min(ceil(splits.size * self.table.width / STEP_EFFORT), len(splits))
        if batches > 1:
            splits = np.array((yield from for_each(np.array_split(splits, batches), self._pick)))
        return self._pick(splits)

    def _pick(self, splits: Ints) -> Shares:
        """Return the split most likely to drop the foe. Ties go to the most damage."""
        scores = self.table.drop_scores(splits)
        best = splits[scores == scores.max()]
        dealt = self.table.means[best - self.table.low].sum(axis=1)
        return tuple(best[dealt.argmax()].tolist())

    def _climb(self, shares: Shares, most_moves: int = 30) -> Shares:
        """Move points from one attack to another while that helps, in ever smaller steps."""
        step = max(shares[0] // 2, 1)
        for _ in range(most_moves):
            near = {
                tuple(sorted(_moved(shares, giver, taker, step), reverse=True))
                for giver, taker in permutations(range(len(shares)), 2)
                if shares[giver] >= step
            }
            better = self._pick(np.array([shares, *sorted(near)]))
            if better == shares and not (step := step // 2):
                break
            shares = better
        return shares


def _moved(shares: Shares, giver: int, taker: int, step: int) -> list[int]:
    return [share + step * ((i == taker) - (i == giver)) for i, share in enumerate(shares)]


def _even(pool: int, attacks: int) -> Shares:
    each, spare = divmod(pool, attacks)
    return (each + 1,) * spare + (each,) * (attacks - spare)


def _even_splits(pool: int, attacks: int) -> list[Shares]:
    """Return the pool spread evenly over one of the attacks, over two, and so on."""
    return [_even(pool, used) + (0,) * (attacks - used) for used in range(1, attacks + 1)]


def splits_to_try(pool: int, attacks: int) -> tuple[Ints, bool]:
    """Return every split, or only the even ones if there are too many, and whether it is all."""
    if count_splits(pool, attacks) <= ALL_TRIED:
        return _kept_splits(pool, attacks), True
    return np.array(_even_splits(pool, attacks)), False


@lru_cache(maxsize=1024)
def count_splits(pool: int, attacks: int) -> int:
    """Return the number of splits of a pool, where the order of the shares does not matter."""
    counts = [1] * (pool + 1)
    for part in range(2, attacks + 1):
        for total in range(part, pool + 1):
            counts[total] += counts[total - part]
    return counts[pool]


def all_splits(pool: int, attacks: int) -> Ints:
    """Return a row for each split of a pool, with its largest share first."""
    rows = np.zeros((1, 0), dtype=np.int64)
    left = most = np.array([pool])
    for to_go in range(attacks, 0, -1):
        least = -(-left // to_go)
        choices = np.minimum(most, left) - least + 1
        parent = np.repeat(np.arange(len(rows)), choices)
        most = least[parent] + np.arange(len(parent)) - (np.cumsum(choices) - choices)[parent]
        rows, left = np.column_stack([rows[parent], most]), left[parent] - most
    return rows


_kept_splits = lru_cache(maxsize=512)(all_splits)
