"""A round's options, each with its best split and with what it deals and takes."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from novus_widgets.core.progress import Progress, ignore_progress, with_progress
from novus_widgets.dice.distribution import uncertain
from novus_widgets.novus.tactics.best_play import BestPlay
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.options import Round, Way
from novus_widgets.novus.tactics.replies import Reply
from novus_widgets.novus.tactics.search import FoundSplit, Shares, SplitGoal, Splitter
from novus_widgets.novus.tactics.strikes import IDLE_BYTES, Strikes

QUICK, USUAL, THOROUGH = 2e5, 2e6, 1e7  # efforts, as `Splitter.best` counts them
WHOLE = 2e8  # enough for every split of a small AB, unless house rules swell the pool


@dataclass(frozen=True)
class Option:
    """One way to spend the round. `dealt`, `hits` and `taken` are means.

    `taken`, `foe_chance` and `fall_chance` are against `reply`: the foe's most damaging answer,
    or under the goal "win" its plain attack.
    """

    move: Move
    ap: int
    to_defense: int
    bonuses: Shares  # the AB of each attack, before a Called Shot's modifier
    dealt: float
    hits: float
    taken: float
    exact: bool  # False if a better split may exist
    way: Way = field(repr=False, compare=False)
    among: "RoundOptions" = field(repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.move.in_full(self.bonuses, self.to_defense)

    @property
    def strikes(self) -> Strikes | None:
        return self.way.strikes

    @property
    def reply(self) -> Reply:
        return self.among.reply(self.way)

    @property
    def foe_chance(self) -> float:
        """That the foe hits."""
        return self.reply.chance

    @property
    def drop_chance(self) -> float:
        """That the foe drops, if Boon Points go to that: on damage, or on Death Strike."""
        return self.way.killing.drop_chance(self.bonuses) if self.way.killing else 0.0

    @cached_property
    def fall_chance(self) -> float:
        """That you fall this round. A foe whom your damage drops strikes no more."""
        among = self.among
        acts, idle = among.round.timing.acts, among.round.idle
        chance = among.fall_chance(self.way, self.bonuses)
        return chance if acts == 1 else acts * chance + (1 - acts) * among.fall_chance(idle, ())

    @cached_property
    def win_chance(self) -> float:
        """That you win the duel, by taking this option now and playing best from then on."""
        return self.among.best_play().chance(self.way, self.bonuses)


class RoundOptions:
    def __init__(self, now: Round, goal: SplitGoal | Literal["win"]) -> None:
        self.round, self.goal = now, goal
        self._best_play: BestPlay | None = None
        self._splitter = cache(lambda each: Splitter(each, "damage" if goal == "win" else goal))
        self._search = cache(self._quick_search)
        self._threat = cache(self._fells)

    def best_play(self, progress: Progress = ignore_progress) -> BestPlay:
        self._best_play = self._best_play or BestPlay(self.round, progress)
        return self._best_play

    def reply(self, way: Way) -> Reply:
        return self.round.reply(way, plain=self.goal == "win")

    def every(self, progress: Progress) -> list[Option]:
        if self.goal == "win":
            play = self.best_play(progress)
            return [self._option(way, FoundSplit(shares)) for way, shares in play.splits.items()]
        found, last = [], None
        for way in with_progress(self.round.ways, progress):
            if last and last is not way.killing:
                last.forget_transforms(over=IDLE_BYTES)
            found.append(self._option(way, self._split(way)))
            last = way.killing
        return found

    def improved(self, option: Option) -> Option:
        """The option after a longer search for its split."""
        if option.exact:
            return option
        way = option.way
        found = self._splitter(way.killing).best(way.move.attacks, way.pool, THOROUGH)
        return self._option(way, found)

    def fall_chance(self, way: Way, bonuses: Shares) -> float:
        """First attacks come in the order of initiative, then further ones, then bleeding."""
        (lead, _, foe_acts), strikes = self.round.timing, way.strikes
        at_once, in_all, bled = self._threat(self.reply(way))
        if not bled:
            return 0.0
        past_first = 1 - strikes.drop_chance(bonuses[:1]) if strikes else 1.0
        past_all = 1 - strikes.drop_chance(bonuses) if strikes and bled > at_once else 1.0
        leading = past_first * at_once + past_all * (in_all - at_once)
        trailing = at_once + past_first * (in_all - at_once)
        chance = lead * leading + (1 - lead) * trailing + past_all * (bled - in_all)
        if foe_acts < 1:
            chance = foe_acts * chance + (1 - foe_acts) * past_all * self._threat(Reply())[2]
        is_sure = bled == 1 and (past_all == 1 == past_first or (at_once == 1 and not lead))
        return chance if is_sure or not chance else uncertain(chance)

    def _fells(self, reply: Reply) -> tuple[float, float, float]:
        """The chances to fall to the foe's first attack, to all of them, and with bleeding."""
        attack = self.round.attack
        hits, damage = attack.attacker.hits, reply.damage(attack.attacker.hits)
        at_once = reply.first_damage(hits).at_least(hits)
        in_all = max(damage.at_least(hits), at_once)
        return at_once, in_all, max(damage.at_least(hits - attack.conditions.bleeding), in_all)

    def _split(self, way: Way) -> FoundSplit:
        if not way.splits:
            return FoundSplit((way.pool,) * way.move.attacks)
        searched = way.killing if self.goal == "drop" else way.strikes
        return self._search(searched, way.move.attacks, way.pool, effort(self.round, way))

    def _quick_search(self, strikes: Strikes, attacks: int, pool: int, effort: float) -> FoundSplit:
        return self._splitter(strikes).best(attacks, pool, effort, climb=False)

    def _option(self, way: Way, found: FoundSplit) -> Option:
        strikes, (bonuses, exact) = way.strikes, found
        dealt = strikes.mean_damage(bonuses) if strikes else 0.0
        hits = strikes.mean_hits(bonuses) if strikes else 0.0
        taken = self.reply(way).mean
        return Option(way.move, way.ap, way.moved, bonuses, dealt, hits, taken, exact, way, self)


def effort(now: Round, way: Way) -> float:
    return QUICK if not now.is_small else USUAL if way.moved > now.idle.moved else WHOLE
