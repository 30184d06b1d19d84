"""Puts initiative counts in order, for one round at the table or for thousands at once."""

from collections.abc import Callable

import numpy as np

from novus_widgets.dice.distribution import Ints

UNTIED = -1
SPAN = 10**6  # more than any two totals differ by


def in_order(counts: Ints, acts: "np.ndarray", again: Callable[[Ints, Ints], Ints]) -> Ints:
    """Return the actors from first to last for each row of counts. Those who tie roll again.

    `again` is told each actor's rank if it is tied, or else `UNTIED`, and which rows these are.
    It gives the new totals. One who does not act has no turn, and comes last on that count.
    """
    size = counts.shape[1]
    keys = -counts * SPAN + np.where(acts, 0, 1 + np.arange(size))
    order, rows = np.empty_like(counts), np.arange(len(counts))
    starts = rows[:, None] * size  # of the rows, for `take` and `put`
    while True:
        order[rows] = by_key = keys.argsort(axis=1)
        ranked = keys.take(starts[: len(rows)] + by_key)
        # Whether each ties with the one before. The last column stands for nobody.
        ties = np.zeros((len(rows), size + 1), dtype=bool)
        ties[:, 1:-1] = ranked[:, 1:] == ranked[:, :-1]
        unsettled = np.flatnonzero(ties.any(axis=1))
        if not len(unsettled):
            return order
        rows, ties = rows[unsettled], ties.take(unsettled, axis=0)
        actors = starts[: len(rows)] + by_key.take(unsettled, axis=0)
        ranks, is_tied = np.empty(actors.shape, np.int64), np.empty(actors.shape, bool)
        ranks.put(actors, (~ties[:, :-1]).cumsum(axis=1))
        is_tied.put(actors, ties[:, :-1] | ties[:, 1:])
        keys = ranks * SPAN - is_tied * again(np.where(is_tied, ranks, UNTIED), rows)
