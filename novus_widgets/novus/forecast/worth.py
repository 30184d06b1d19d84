"""What each Combat Boon is worth to a party: how much more often it wins by buying that first."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from novus_widgets.core.errors import public
from novus_widgets.core.question import check_type
from novus_widgets.core.ranking import Ranking
from novus_widgets.core.work import Work
from novus_widgets.fight.forecast.estimates import MOST_POINTS, Forecast
from novus_widgets.fight.forecast.gains import Gain, Gains, Variant, Variants
from novus_widgets.fight.forecast.workload import WithWorkload, Workload
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.lineup import Lineup
from novus_widgets.novus.forecast.policy import Policy, adds_nothing, why_left_out
from novus_widgets.novus.forecast.simulator import SIMULATOR

if TYPE_CHECKING:
    import pandas as pd


class Worths(NamedTuple):
    """What buying each boon first adds to the party's chance under "damage"."""

    plain: Forecast  # under "damage"
    boons: dict[Boon, Gain]  # the best first


class WorthsSoFar(NamedTuple):
    """The worth of the boons that have had some fights, while a page waits for the rest."""

    found: Worths
    boons: int  # that there are to weigh


class BoonWorth(Ranking, WithWorkload):
    """What each boon is worth in a battle. Every case has the same dice and the same foes.

    Args:
        only: The ids of the boons to weigh, if not all.
        shown: The ids of those to report on, if not all. It changes none of their figures.
        stops_early: Whether a boon gets no more fights once they would change no conclusion.
    """

    kind: ClassVar[str] = "novus.boon-worth"
    index_name = "boon"

    battle: Battle
    only: tuple[str, ...] | None = None
    shown: tuple[str, ...] | None = None
    stops_early: bool = True

    @property
    def _asked(self) -> list[Boon]:
        boons = self.battle.book.boons.values()
        return [each for each in boons if self.only is None or each.id in self.only]

    @property
    def left_out(self) -> dict[str, str]:
        """The reason why each boon that a battle cannot use is left out, by the boon's id."""
        return {each.id: why for each in self._asked if (why := why_left_out(each))}

    @property
    def _boons(self) -> list[Boon]:
        return [each for each in self._asked if not why_left_out(each)]

    @property
    def variants(self) -> Variants:
        """The battle under the policy "damage", and with each boon bought first."""
        lineup = self.battle.lineup()

        def buying(ours: Policy) -> Lineup:
            return lineup._replace(policies=(ours, self.battle.foe_boons))

        def variant(boon: Boon) -> Variant:
            is_useless = all(adds_nothing(boon, each.sheet) for each in lineup.party)
            return Variant(buying((boon.id,)), MOST_POINTS if is_useless else boon.cost)

        boons = tuple(map(variant, self._boons))
        return Variants(SIMULATOR, buying("damage"), boons, self.stops_early)

    def _ranked(self, found: Gains) -> Worths:
        pairs = sorted(zip(self._boons, found.gains, strict=False), key=lambda each: -each[1].gain)
        shown = {boon: gain for boon, gain in pairs if self.shown is None or boon.id in self.shown}
        return Worths(found.baseline, shown)

    @property
    def worths(self) -> Worths:
        return self._ranked(self.variants.gains())

    def figures_work(self) -> Work[object]:
        count = len(self._boons)
        return self.variants.work(lambda found: WorthsSoFar(self._ranked(found), count))

    @property
    def workload(self) -> Workload:
        return self.variants.workload

    def describe(self) -> str:
        return f"What each boon is worth. {self.battle.describe()}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.worths.plain.chance}

    def error_margins(self) -> dict[str, float]:
        return {"chance": self.worths.plain.error_margin}


@public
def boon_worth(battle: Battle) -> "pd.DataFrame":
    """What each Combat Boon adds to the party's chance to win, the best first, by the boon's id.

    `chance` is the party's when it buys that boon first, `gain` is that less its chance under
    "damage", and `error_margin` is the gain's. A boon gets no more fights once they would change no
    conclusion, and `attrs["fights"]` says how many each had. `attrs["left_out"]` names the boons
    that a battle cannot play, and says why. `nw.explore` and `nw.plot` draw the frame.
    """
    check_type(battle, (Battle,), "battle")
    asked = BoonWorth(battle=battle)
    gains = {boon.id: gain for boon, gain in asked.worths.boons.items()}
    fights = {id: each.fights for id, each in gains.items()}
    columns = ("chance", "gain", "error_margin")
    return asked.frame_of(gains, columns, left_out=asked.left_out, fights=fights)
