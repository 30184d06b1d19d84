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
    while True:
        order[rows] = by_key = keys.argsort(axis=1)
        ranked = keys[np.arange(len(rows))[:, None], by_key]
        ties_next = ranked[:, 1:] == ranked[:, :-1]
        unsettled = ties_next.any(axis=1)
        if not unsettled.any():
            return order
        rows, ties_next = rows[unsettled], ties_next[unsettled]
        untied = np.zeros((len(rows), 1), dtype=bool)
        ties_last = np.hstack([untied, ties_next])
        place = np.arange(len(rows))[:, None], by_key[unsettled].argsort(axis=1)
        ranks = (~ties_last).cumsum(axis=1)[place]
        is_tied = (ties_last | np.hstack([ties_next, untied]))[place]
        keys = ranks * SPAN - is_tied * again(np.where(is_tied, ranks, UNTIED), rows)
