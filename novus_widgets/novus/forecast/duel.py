"""The exact odds of two fighters who attack each other until one drops."""

from math import exp, expm1, hypot, inf, log, sqrt
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import model_validator

from novus_widgets.core.fields import Whole
from novus_widgets.core.work import CachedWork, Progress, Work, for_each, part
from novus_widgets.dice.distribution import Floats, uncertain
from novus_widgets.fight.forecast.workload import WithWorkload
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.wounds import check_standing
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.blows import DuelSide, blows, usual_blows
from novus_widgets.novus.round.initiative import lead_chance
from novus_widgets.novus.ruleset.rules import Ruled

ROUNDS = Whole(0, 10**15)
NO_RELOADING = (
    "A duel leaves out reloading, so a crossbow shoots every round and looks better than it is. To "
    "include reloading, use a Battle of one against one."
)
COSTLY_BLOWS = 10_000  # for both fighters; the work grows with the square
LEAVES_OUT = (
    "Each fighter makes one plain attack a round, and spends Boon Points on damage alone.",
    "There is no Dodge, Block, Called Shot, bleeding or other condition, and nobody runs.",
    "Distance, surprise, spells and reloading play no part.",
)


class DuelSolution(NamedTuple):
    """A solved duel. Each pair is for the first fighter always leading, and never leading."""

    sides: tuple[DuelSide, DuelSide]
    first_wins: tuple[float, float]
    second_wins: tuple[float, float]
    mean_rounds: float


class DuelWorkload(NamedTuple):
    """The work of solving some duels, in each of which the fighters need about these blows."""

    blows: tuple[float, ...]
    duels: int = 1

    @property
    def is_costly(self) -> bool:
        return hypot(*self.blows) * sqrt(self.duels) > COSTLY_BLOWS

    def describe(self) -> str:
        duels = "a duel" if self.duels == 1 else f"{self.duels} duels"
        return f"{duels} of about {sum(self.blows):,.0f} blows"


class Duel(Ruled, WithWorkload):
    """Each round both roll initiative and attack once. Whoever drops first does not strike back.

    Args:
        first: The fighter whose chance is asked for.
        second: The other fighter.
    """

    kind: ClassVar[str] = "novus.duel"

    first: AnyFighter = Fighter(name="Ash", attack_bonus=12, defense=18, base_damage=8, armor=6)
    second: AnyFighter = Fighter(name="Bryn", attack_bonus=10, defense=20, base_damage=9, armor=4)

    @model_validator(mode="after")
    def _both_stand(self) -> Self:
        check_standing(first=self.first, second=self.second)
        return self

    @property
    def attacks(self) -> tuple[Attack, Attack]:
        return (
            Attack(attacker=self.first, defender=self.second, rules=self.rules),
            Attack(attacker=self.second, defender=self.first, rules=self.rules),
        )

    @property
    def lead_chance(self) -> float:
        """The chance that the first fighter has the higher initiative in any one round."""
        return lead_chance(self.book, self.first.initiative - self.second.initiative)

    @property
    def chance(self) -> float:
        """The chance that the first fighter wins."""
        return self._chances(self.lead_chance)[0]

    @property
    def second_chance(self) -> float:
        return self._chances(self.lead_chance)[1]

    @property
    def chance_striking_first(self) -> float:
        """The chance that the first fighter wins, given the higher initiative in every round."""
        return self._chances(1.0)[0]

    @property
    def chance_striking_second(self) -> float:
        return self._chances(0.0)[0]

    @property
    def stalemate(self) -> bool:
        """Whether neither can hurt the other, which takes dice that do not explode."""
        return all(side.fewest == inf for side in _solution(self).sides)

    @property
    def mean_rounds(self) -> float:
        return _solution(self).mean_rounds

    def over_by(self, rounds: int) -> float:
        """Return the chance that the duel ends within this many rounds."""
        sides, rounds = _solution(self).sides, ROUNDS.check(rounds, "rounds")
        if rounds < min(side.fewest for side in sides):
            return 0.0
        if rounds >= min(side.most for side in sides):
            return 1.0
        return uncertain(1 - self.lasts([rounds])[0])

    def lasts(self, rounds: ArrayLike) -> Floats:
        """Return the chance that both still stand after each of these numbers of rounds."""
        first, second = (
            _binomial(np.atleast_1d(rounds), side.log_chance, len(side.needed)) @ side.standing
            for side in _solution(self).sides
        )
        return np.minimum(first * second, 1)

    def _chances(self, lead: float) -> tuple[float, float]:
        solution = _solution(self)
        first, second = solution.sides
        can_win = (_can_win(first, second, lead), _can_win(second, first, 1 - lead))
        if not all(can_win):
            return float(can_win[0]), float(can_win[1])

        def overall(quicker: float, slower: float) -> float:
            return uncertain(lead * quicker + (1 - lead) * slower)

        return overall(*solution.first_wins), overall(*solution.second_wins)

    @property
    def workload(self) -> DuelWorkload:
        return DuelWorkload(tuple(map(usual_blows, self.attacks)))

    def figures_work(self) -> Work[object]:
        return _solution.work(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.stalemate:
            return ("Under these rules neither can hurt the other.",)
        if "crossbow" in (self.first.weapon_kind, self.second.weapon_kind):
            return (NO_RELOADING,)
        return ()

    def describe(self) -> str:
        return f"{self.first.name} duels {self.second.name}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "mean_rounds": self.mean_rounds}


def _can_win(side: DuelSide, other: DuelSide, lead: float) -> bool:
    return side.fewest < other.most or (side.fewest == other.most < inf and lead > 0)


def _solve(duel: Duel) -> Work[DuelSolution]:
    """Solve a duel. Only rounds in which someone is hurt count, so long odds take no longer.

    Let h1 and h2 be the chances to hurt, and h the chance that either does. The duel passes through
    a score of i hurting blows to j with the chance that Binomial(i, h2 / h) equals Binomial(j, h1 /
    h). So a sum over all scores is a dot product of two short vectors.
    """
    one, two = yield from part(for_each(duel.attacks, blows), 0, 0.1)
    top = max(one.log_chance, two.log_chance)
    if top == -inf:
        return DuelSolution((one, two), (0, 0), (0, 0), inf)
    log_either = top + log(exp(one.log_chance - top) + exp(two.log_chance - top) * (1 - one.chance))
    log_one, log_two = (min(side.log_chance - log_either, 0) for side in (one, two))
    # Each is a triple: the foe drops on the next blow; stands now; stands after the next blow.
    drops1, stands1, survives1 = yield from part(_thinned(one, log_two), 0.1, 0.55)
    drops2, stands2, survives2 = yield from part(_thinned(two, log_one), 0.55, 1)
    size = min(len(drops1), len(drops2))

    def over_scores(first: Floats, second: Floats) -> float:
        return float(first[:size] @ second[:size])

    both = exp(log_one) * two.chance
    only_one, only_two = exp(log_one) * (1 - two.chance), exp(log_two) * (1 - one.chance)
    first = over_scores(drops1, only_one * stands2 + both * survives2)
    second = over_scores(only_two * stands1 + both * survives1, drops2)
    by_initiative = both * over_scores(drops1, drops2)
    rounds = over_scores(stands1, stands2) / either if (either := exp(log_either)) else inf
    return DuelSolution(
        (one, two), (first + by_initiative, first), (second, second + by_initiative), rounds
    )


_solution = CachedWork(_solve, 32)


def _thinned(side: DuelSide, log_chance: float, block: int = 256) -> Work[Floats]:
    standing = side.standing
    rows = np.array([side.needed, standing, np.append(standing[1:], 0)])
    thinned = np.zeros_like(rows)
    for start in range(0, len(standing), block):  # blocks bound the memory
        stop = min(start + block, len(standing))
        thinned[:, :stop] += rows[:, start:stop] @ _binomial(
            np.arange(start, stop), log_chance, stop
        )
        yield Progress((stop / len(standing)) ** 2)
    return thinned


def _binomial(trials: "np.ndarray", log_chance: float, size: int) -> Floats:
    """Return the chances of 0 to `size` - 1 successes, with a row for each number of trials."""
    tries, successes = trials[:, None].astype(float), np.arange(size)
    if log_chance in (0, -inf):
        return (successes == tries * (log_chance == 0)).astype(np.float64)  # type: ignore[no-any-return]
    miss = -expm1(log_chance)
    log_miss = np.log1p(-exp(log_chance)) if miss > 0.5 else log(miss)
    ways = np.log(np.maximum(tries - successes + 1, 1) / np.maximum(successes, 1))
    ways[:, 0] = 0
    logs = np.cumsum(ways, axis=1) + successes * log_chance + (tries - successes) * log_miss
    return np.exp(logs, where=(successes <= tries) & (logs > -600), out=np.zeros_like(logs))  # type: ignore[no-any-return]
