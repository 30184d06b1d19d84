"""Putting initiative counts in order, for one round at the table or for thousands at once."""

from collections.abc import Callable

import numpy as np

from novus_widgets.dice.distribution import Ints

UNTIED = -1
SPAN = 10**6  # more than any two totals differ by


def in_order(counts: Ints, acts: "np.ndarray", again: Callable[[Ints, Ints], Ints]) -> Ints:
    """For each row of counts, the actors from first to last. Those who tie roll again.

    `again` is told each actor's rank if it is tied, or else `UNTIED`, and which rows these are.
    It gives the new totals. One who does not act has no turn, and comes last on that count.
    """
    size = counts.shape[1]
    keys = -counts * SPAN + np.where(acts, 0, 1 + np.arange(size))
    order, rows = np.empty_like(counts), np.arange(len(counts))
    while True:
        order[rows] = by_key = np.argsort(keys, axis=1)
        ties_next = np.diff(np.take_along_axis(keys, by_key, axis=1), axis=1) == 0
        unsettled = ties_next.any(axis=1)
        if not unsettled.any():
            return order
        rows, ties_next = rows[unsettled], ties_next[unsettled]
        ties_last = np.pad(ties_next, ((0, 0), (1, 0)))
        place = np.argsort(by_key[unsettled], axis=1)
        ranks = np.take_along_axis(np.cumsum(~ties_last, axis=1), place, axis=1)
        is_tied = np.take_along_axis(ties_last | np.roll(ties_last, -1, axis=1), place, axis=1)
        keys = ranks * SPAN - is_tied * again(np.where(is_tied, ranks, UNTIED), rows)
