"""Finds the best choice at every pair of hits by backward induction, on arrays alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from novus_widgets.core.work import Progress, Work
from novus_widgets.dice.distribution import Floats, Ints

TIE = 1e-12


class Choices(NamedTuple):
    """Choices with the same defenses. Each array has the chances of 0, 1, … damage."""

    first: Floats  # a row for each choice: the blow that can come before the foe's
    dealt: Floats  # and all of its blows together
    taken: Floats  # the foe's blow


def at_least(chances: Floats) -> Floats:
    """Return the chances of at least 1, 2, … along the last axis."""
    return np.cumsum(chances[..., :0:-1], axis=-1)[..., ::-1]


def toeplitz(rows: Floats) -> Floats:
    """Return for each row a view whose [i, j] is row[i - j], or 0 where j is past i."""
    size = rows.shape[-1]
    padded = np.concatenate([rows[..., ::-1], np.zeros_like(rows[..., 1:])], axis=-1)
    return sliding_window_view(padded, size, axis=-1)[..., ::-1, :]


def undominated(first: Floats, dealt: Floats) -> Ints:
    """Return the rows that no other matches in the chance of at least every amount of damage."""
    tails = np.hstack([at_least(dealt), at_least(first)])
    left, kept = np.argsort(-tails.sum(axis=1), kind="stable"), []
    while len(left):
        kept.append(left[0])
        left = left[(tails[left] > tails[left[0]] * (1 + TIE)).any(axis=1)]
    return np.array(kept)


def solve(groups: Sequence[Choices], lead: float) -> Work[tuple[Floats, Ints]]:
    """Return the chance to win and the choice to make, by [own hits - 1, foe's hits - 1].

    Hits only fall, so each row depends on the rows below it and on itself. Within a row, the
    choices are valued and improved in turn until none gains. Ties go to the most damage.
    """
    taken = np.array([each.taken for each in groups])
    dealt = np.vstack([each.dealt for each in groups])
    guard = np.repeat(np.arange(len(groups)), [len(each.dealt) for each in groups])
    drops, falls = at_least(dealt), at_least(taken)
    drops_first = lead * at_least(np.vstack([each.first for each in groups]))
    height, width = falls.shape[1], drops.shape[1]
    by_damage, columns = np.argsort(-drops.sum(axis=1), kind="stable"), np.arange(width)

    # A round in which nobody is hurt is played again, so only the others are counted.
    unhurt = taken[guard, :1]
    decisive = falls[guard, :1] + unhurt * drops[:, :1]
    scale = np.divide(1, decisive, out=np.zeros_like(decisive), where=decisive > 0)
    along = dealt[:, :width] * unhurt * scale * (columns > 0)  # moves within a row, by damage
    steps, identity = toeplitz(along), np.eye(width)

    chances, policy = np.zeros((height, width)), np.zeros((height, width), dtype=np.int64)
    chosen = np.full(width, by_damage[0])
    for row in range(height):
        after = toeplitz(taken[:, row:0:-1] @ chances[:row])
        known = np.vstack(
            [g.dealt[:, :width] @ each.copy().T for g, each in zip(groups, after, strict=True)]
        )
        stands = taken[:, : row + 1].sum(axis=1, keepdims=True)
        known += drops * stands[guard] + drops_first * falls[guard, row, None]
        known *= scale
        while True:
            # Reversed, the matrix is upper triangular, which is solved without any pivoting.
            matrix = (identity - steps[chosen, columns])[::-1, ::-1]
            chances[row] = np.linalg.solve(matrix, known[chosen, columns][::-1])[::-1]
            values = known + along @ toeplitz(chances[row]).copy().T
            best = values.max(axis=0)
            gains = best > values[chosen, columns] + TIE
            if not gains.any():
                break
            chosen = np.where(gains, values.argmax(axis=0), chosen)
        policy[row] = by_damage[(values >= best - TIE)[by_damage].argmax(axis=0)]
        yield Progress((row + 1) / height)
    return chances, policy
