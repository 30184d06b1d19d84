"""Simulates many fights at once. Arrays have a row for each fight and a column for each fighter."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from novus_widgets.core.progress import Progress, progress_part
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import random_streams
from novus_widgets.fight.forecast.lineup import FOES, PARTY, AnyLineup, most_rounds

BATCH = 200_000  # fights times fighters at a time
Mask = NDArray[np.bool_]


class Outcomes(NamedTuple):
    """How each fight ended."""

    rounds: Ints
    hits: Ints  # that each fighter has left


class Batch:
    """Fights that are simulated together. Those that have ended are dropped after each round.

    A game's subclass plays the rounds.
    """

    def __init__(self, lineup: AnyLineup, streams: random_streams.Streams, hits: Ints) -> None:
        self.lineup, self.streams, self.hits, self.round = lineup, streams, hits, 1
        sizes, each_fight = np.array([len(lineup.party), len(lineup.foes)]), (len(streams), 1)
        self.side = np.repeat([PARTY, FOES], sizes)
        self.standing = np.tile(sizes, each_fight)  # how many, on each side
        self.line = np.tile(np.arange(lineup.size), each_fight)  # each side, the fallen last
        self.is_on = np.ones(len(streams), dtype=bool)
        self._count_standing(np.flatnonzero((hits <= 0).any(axis=1)))

    def fight(self, progress: Progress) -> Outcomes:
        fights, most = len(self.hits), most_rounds(self.lineup.size)
        ended = Outcomes(np.zeros(fights, dtype=np.int64), self.hits.copy())
        going = np.flatnonzero(self.is_on)
        self._keep(np.flatnonzero(self.is_on))
        while len(going) and self.round <= most:
            self._play_round()
            ended.rounds[going], ended.hits[going] = self.round, self.hits
            going = going[self.is_on]
            progress(1 - len(going) / fights * (1 - self.round / most))
            self._keep(np.flatnonzero(self.is_on))
            self._next_round()
        return ended

    def _play_round(self) -> None:
        raise NotImplementedError

    def _next_round(self) -> None:
        self.round += 1

    def _keep(self, going: Ints) -> None:
        """Drop every fight but these from the arrays."""
        for name in ("streams", "hits", "standing", "line", "is_on"):
            setattr(self, name, getattr(self, name).take(going, axis=0))

    def _count_standing(self, fights: Ints) -> None:
        stands, party = self.hits[fights] > 0, len(self.lineup.party)
        ours, theirs = stands[:, :party].sum(axis=1), stands[:, party:].sum(axis=1)
        self.standing[fights, PARTY], self.standing[fights, FOES] = ours, theirs
        self.is_on[fights] = (ours > 0) & (theirs > 0)
        # numpy sorts bytes in linear time.
        places = (2 * self.side - stands).astype(np.int8)
        self.line[fights] = np.argsort(places, axis=1, kind="stable")

    def _target(self, fights: Ints, who: Ints, purpose: str) -> Ints:
        enemy = 1 - self.side[who]
        place = enemy * len(self.lineup.party)
        if self.lineup.targets == "random":
            aim = random_streams.uniform(self.streams[fights, who], f"{self.round} {purpose}")
            place += (aim * self.standing[fights, enemy]).astype(place.dtype)
        chosen: Ints = self.line[fights, place]
        return chosen


# It takes a row of streams and a row of hits for each fight.
MakeBatch = Callable[[random_streams.Streams, Ints], Batch]


def fight(
    lineup: AnyLineup,
    make_batch: MakeBatch,
    progress: Progress,
    only: Ints | None = None,
    party_hits: Ints | None = None,
) -> Outcomes:
    """Simulate a lineup's fights, or `only` those with these numbers.

    `party_hits` has a row for each fight, in place of the hits that the lineup gives the party.
    `progress` is called after each round.
    """
    streams = np.column_stack(
        [
            random_streams.streams(lineup.seed, side, place, lineup.fights, lineup.battles_before)
            for side, entrants in enumerate((lineup.party, lineup.foes))
            for place in range(len(entrants))
        ]
    )
    streams = streams if only is None else streams[only]
    fights, everyone = len(streams), (*lineup.party, *lineup.foes)
    hits = np.tile(np.array([each.hits for each in everyone], dtype=np.int64), (fights, 1))
    if party_hits is not None:
        hits[:, : len(lineup.party)] = party_hits
    at_once = BATCH // lineup.size
    batches = []
    for start in range(0, fights, at_once):
        stop = min(start + at_once, fights)
        part = progress_part(progress, start / fights, stop / fights)
        batches.append(make_batch(streams[start:stop], hits[start:stop]).fight(part))
    return Outcomes(*map(np.concatenate, zip(*batches, strict=True)))
