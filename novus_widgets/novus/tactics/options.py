"""A round's options, each with its best split and the damage that it deals and takes."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from novus_widgets.core.cached import cached_property
from novus_widgets.core.work import Progress, Work, finish, for_each, part
from novus_widgets.dice.distribution import uncertain
from novus_widgets.novus.tactics.attack_table import IDLE_BYTES, AttackTable
from novus_widgets.novus.tactics.best_play import BestPlay
from novus_widgets.novus.tactics.candidates import Candidate, Round
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.replies import Reply
from novus_widgets.novus.tactics.search import FoundSplit, Shares, SplitGoal, Splitter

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
    candidate: Candidate = field(repr=False, compare=False)
    among: "RoundOptions" = field(repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.move.in_full(self.bonuses, self.to_defense)

    @property
    def advice(self) -> str:
        """What to do, such as "move 3 AB to DEF and make a plain attack"."""
        return self.move.advice(self.bonuses, self.to_defense)

    @property
    def table(self) -> AttackTable | None:
        return self.candidate.table

    @property
    def reply(self) -> Reply:
        return self.among.reply(self.candidate)

    @property
    def foe_chance(self) -> float:
        """The chance that the foe lands at least one attack."""
        return self.reply.chance

    @property
    def drop_chance(self) -> float:
        """The chance that the foe drops, if Boon Points go to damage or Death Strike for that."""
        return self.candidate.lethal.drop_chance(self.bonuses) if self.candidate.lethal else 0.0

    @cached_property
    def fall_chance(self) -> float:
        """The chance that you fall this round. A foe whom your damage drops strikes no more."""
        among = self.among
        acts, idle = among.round.timing.acts, among.round.idle
        chance = among.fall_chance(self.candidate, self.bonuses)
        return chance if acts == 1 else acts * chance + (1 - acts) * among.fall_chance(idle, ())

    @cached_property
    def win_chance(self) -> float:
        """The chance to win the duel by taking this option now and playing best from then on."""
        return self.among.best_play().chance(self.candidate, self.bonuses)


class RoundOptions:
    """Makes an option of each of a round's candidates, by finding its best split for a goal."""

    def __init__(self, now: Round, goal: SplitGoal | Literal["win"]) -> None:
        self.round, self.goal = now, goal
        self._best_play: BestPlay | None = None
        self._splitter = cache(lambda each: Splitter(each, "damage" if goal == "win" else goal))
        self._found: dict[tuple[object, ...], FoundSplit] = {}
        self._threats: dict[Reply, tuple[float, float, float]] = {}

    def best_play(self) -> BestPlay:
        return finish(self._solved())

    def _solved(self) -> Work[BestPlay]:
        if self._best_play is None:
            play = BestPlay(self.round)
            yield from play.work()
            self._best_play = play
        return self._best_play

    def reply(self, candidate: Candidate) -> Reply:
        return self.round.reply(candidate, plain=self.goal == "win")

    def every(self) -> Work[list[Option]]:
        candidates = self.round.candidates
        if self.goal == "win":
            splits = (yield from part(self._solved(), 0, 0.9)).splits
            making = for_each(candidates, lambda each: self._option(each, FoundSplit(splits[each])))
            return (yield from part(making, 0.9, 1))
        found, last, count = [], None, len(candidates)
        for done, candidate in enumerate(candidates):
            if last and last is not candidate.lethal:
                last.forget_transforms(over=IDLE_BYTES)
            split = yield from part(self._split(candidate), done / count, (done + 1) / count)
            found.append(self._option(candidate, split))
            last = candidate.lethal
            yield Progress((done + 1) / count)
        return found

    def improved(self, option: Option) -> Work[Option]:
        """Return the option after a longer search for its split."""
        if option.exact:
            return option
        candidate = option.candidate
        found = yield from self._splitter(candidate.lethal).best(
            candidate.move.attacks, candidate.pool, THOROUGH
        )
        return self._option(candidate, found)

    def fall_chance(self, candidate: Candidate, bonuses: Shares) -> float:
        """Return the chance to fall this round.

        First attacks come in the order of initiative, then further ones, then bleeding.
        """
        (lead, _, foe_acts), table = self.round.timing, candidate.table
        at_once, in_all, bled = finish(self.threat(self.reply(candidate)))
        if not bled:
            return 0.0
        past_first = 1 - table.drop_chance(bonuses[:1]) if table else 1.0
        past_all = 1 - table.drop_chance(bonuses) if table and bled > at_once else 1.0
        leading = past_first * at_once + past_all * (in_all - at_once)
        trailing = at_once + past_first * (in_all - at_once)
        chance = lead * leading + (1 - lead) * trailing + past_all * (bled - in_all)
        if foe_acts < 1:
            bleeds_out = finish(self.threat(Reply()))[2]
            chance = foe_acts * chance + (1 - foe_acts) * past_all * bleeds_out
        is_sure = bled == 1 and (past_all == 1 == past_first or (at_once == 1 and not lead))
        return chance if is_sure or not chance else uncertain(chance)

    def threat(self, reply: Reply) -> Work[tuple[float, float, float]]:
        """Return the chances to fall to the foe's first attack, to all, and with bleeding too."""
        if reply not in self._threats:
            attack = self.round.attack
            hits = attack.attacker.hits_to_drop
            damage = yield from reply.damage(hits)
            at_once = reply.first_damage(hits).at_least(hits)
            in_all = max(damage.at_least(hits), at_once)
            bled = max(damage.at_least(hits - attack.conditions.bleeding), in_all)
            self._threats[reply] = at_once, in_all, bled
        return self._threats[reply]

    def _split(self, candidate: Candidate) -> Work[FoundSplit]:
        if not candidate.splits:
            return FoundSplit((candidate.pool,) * candidate.move.attacks)
        searched = candidate.lethal if self.goal == "drop" else candidate.table
        search = candidate.move.attacks, candidate.pool, effort(self.round, candidate)
        if (key := (searched, *search)) not in self._found:
            self._found[key] = yield from self._splitter(searched).best(*search, climb=False)
        return self._found[key]

    def _option(self, candidate: Candidate, found: FoundSplit) -> Option:
        table, (bonuses, exact) = candidate.table, found
        dealt = table.mean_damage(bonuses) if table else 0.0
        hits = table.mean_hits(bonuses) if table else 0.0
        taken = self.reply(candidate).mean
        return Option(
            candidate.move,
            candidate.ap,
            candidate.moved,
            bonuses,
            dealt,
            hits,
            taken,
            exact,
            candidate,
            self,
        )


def effort(now: Round, candidate: Candidate) -> float:
    """Return how many multiplications the search for a candidate's split may take."""
    return QUICK if not now.is_small else USUAL if candidate.moved > now.idle.moved else WHOLE
