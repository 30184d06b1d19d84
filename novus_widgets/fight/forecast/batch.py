"""Simulates many fights at once. Arrays have a row for each fight and a column for each fighter."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from novus_widgets.core.work import Progress, Work, part
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import random_streams
from novus_widgets.fight.forecast.lineup import FOES, PARTY, AnyLineup, most_rounds
from novus_widgets.fight.forecast.lookup import Steps
from novus_widgets.fight.forecast.trials import FIRST, joined

BATCH = 200_000  # fights times fighters at a time
Mask = NDArray[np.bool_]


class Outcomes(NamedTuple):
    """How each fight ended."""

    rounds: Ints
    hits: Ints  # that each fighter has left
    best_points: Ints  # the most Boon Points that one hit by the party earned, if the game has them


class Batch:
    """Fights that are simulated together. Those that have ended are dropped after each round.

    A game's subclass plays the rounds.
    """

    def __init__(self, lineup: AnyLineup, streams: random_streams.Streams, hits: Ints) -> None:
        self.lineup, self.streams, self.hits, self.round = lineup, streams, hits, 1
        sizes, each_fight = np.array([len(lineup.party), len(lineup.foes)]), (len(streams), 1)
        self.side = np.repeat([PARTY, FOES], sizes)
        self._enemy_side = 1 - self.side
        self._first_enemy = self._enemy_side * len(lineup.party)
        self._is_on_side = (self.side[:, None] == [PARTY, FOES]).astype(np.int64)
        self.standing = np.tile(sizes, each_fight)  # how many, on each side
        self.line = np.tile(np.arange(lineup.size), each_fight)  # each side, the fallen last
        self.is_on = np.ones(len(streams), dtype=bool)
        self.best_points = np.zeros(len(streams), dtype=np.int64)
        self._count_standing(np.flatnonzero((hits <= 0).any(axis=1)))

    def fight(self) -> Work[Outcomes]:
        fights, most = len(self.hits), most_rounds(self.lineup.size)
        ended = Outcomes(np.zeros(fights, np.int64), self.hits.copy(), self.best_points.copy())
        going, so_far = np.flatnonzero(self.is_on), Progress(0.0)
        self._keep(going)
        while len(going) and self.round <= most:
            for _ in self._play_round():
                yield so_far
            ended.rounds[going], ended.hits[going] = self.round, self.hits
            ended.best_points[going] = self.best_points
            going = going[self.is_on]
            so_far = Progress(1 - len(going) / fights * (1 - self.round / most))
            self._keep(np.flatnonzero(self.is_on))
            self.round += 1
        yield Progress(1.0)
        return ended

    def _play_round(self) -> Steps[None]:
        """Play a round of every fight, with a step for each turn."""
        raise NotImplementedError

    def _keep(self, going: Ints) -> None:
        """Drop every fight but these from the arrays."""
        for name in ("streams", "hits", "standing", "line", "is_on", "best_points"):
            setattr(self, name, getattr(self, name).take(going, axis=0))

    def _count_standing(self, fights: Ints) -> None:
        stands = self.hits.take(fights, axis=0) > 0
        self.standing[fights] = standing = stands @ self._is_on_side
        self.is_on[fights] = standing[:, PARTY] * standing[:, FOES]
        # numpy sorts bytes in linear time.
        places = (2 * self.side - stands).astype(np.int8)
        self.line[fights] = places.argsort(axis=1, kind="stable")

    def _cells(self, fights: Ints, who: Ints) -> Ints:
        """Return indexes for `take` and `put`, which are much quicker than `[fights, who]`."""
        return fights * len(self.side) + who

    def _target(self, fights: Ints, who: Ints, purpose: str) -> Ints:
        row, place = fights * len(self.side), self._first_enemy[who]
        if self.lineup.targets == "random":
            aim = random_streams.uniform(self.streams.take(row + who), f"{self.round} {purpose}")
            enemies = self.standing.take(2 * fights + self._enemy_side[who])
            place += (aim * enemies).astype(place.dtype)
        chosen: Ints = self.line.take(row + place)
        return chosen


# It takes a row of streams and a row of hits for each fight.
MakeBatch = Callable[[random_streams.Streams, Ints], Batch]


class Play(Protocol):
    """Plays the fights of a lineup that have these numbers.

    `party_hits` has a row for each fight, in place of the hits that the lineup gives the party.
    """

    def __call__(self, numbers: Ints, party_hits: Ints | None = None) -> Work[Outcomes]: ...


def streams_of(lineup: AnyLineup, numbers: Ints) -> random_streams.Streams:
    """Return each fighter's stream in the fights of a lineup that have these numbers."""
    sides = len(lineup.party), len(lineup.foes)
    # A page's first figures do not wait for the streams of all the later fights.
    make, fights = (
        (_first_streams, FIRST) if (numbers < FIRST).all() else (_all_streams, lineup.fights)
    )
    return make(lineup.seed, sides, fights, lineup.battles_before)[numbers]


def _streams(
    seed: int, sides: tuple[int, int], fights: int, battles_before: int
) -> random_streams.Streams:
    return np.column_stack(
        [
            random_streams.streams(seed, side, place, fights, battles_before)
            for side, size in enumerate(sides)
            for place in range(size)
        ]
    )


_first_streams = lru_cache(maxsize=16)(_streams)
_all_streams = lru_cache(maxsize=1)(_streams)  # for the variants of one battle; it holds megabytes


def fight(
    lineup: AnyLineup,
    make_batch: MakeBatch,
    streams: random_streams.Streams,
    party_hits: Ints | None,
) -> Work[Outcomes]:
    """Simulate a fight for each row of streams."""
    fights, everyone = len(streams), (*lineup.party, *lineup.foes)
    hits = np.tile(np.array([each.hits for each in everyone], dtype=np.int64), (fights, 1))
    if party_hits is not None:
        hits[:, : len(lineup.party)] = party_hits
    at_once = BATCH // lineup.size
    batches = []
    for start in range(0, fights, at_once):
        stop = min(start + at_once, fights)
        played = make_batch(streams[start:stop], hits[start:stop]).fight()
        batches.append((yield from part(played, start / fights, stop / fights)))
    return joined(batches)
