"""What each Combat Boon is worth to a party: how much more often it wins by buying that first."""

from typing import TYPE_CHECKING, NamedTuple

from novus_widgets.core.errors import public
from novus_widgets.core.progress import Progress, ignore_progress, progress_part
from novus_widgets.core.question import Question, check_type, from_data, to_data
from novus_widgets.fight.forecast.estimates import Forecast, difference
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.forecast import cost
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.lineup import Lineup
from novus_widgets.novus.forecast.policy import Policy, why_left_out
from novus_widgets.novus.forecast.simulator import SIMULATOR

if TYPE_CHECKING:
    import pandas as pd


class Worth(NamedTuple):
    """What buying one boon first does to the party's chance."""

    boon: Boon
    chance: float  # that the party wins with it listed
    gain: float  # over spending everything on damage
    error_margin: float  # of the gain

    @property
    def is_clear(self) -> bool:
        return abs(self.gain) > self.error_margin


class BoonWorth(Question):
    """What each boon is worth in a battle. Every case has the same dice and the same foes."""

    battle: Battle
    only: tuple[str, ...] | None = None  # the ids of the boons to weigh, if not all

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

    def _lineups(self) -> list[Lineup]:
        """Return the lineup with the policy "damage", and then one with each boon."""
        lineup = self.battle.lineup()
        ours: list[Policy] = ["damage", *((each.id,) for each in self._boons)]
        return [lineup._replace(policies=(each, self.battle.foe_boons)) for each in ours]

    @property
    def plain(self) -> Forecast:
        return SIMULATOR.sample(self._lineups()[0]).forecast

    @property
    def rows(self) -> tuple[Worth, ...]:
        """The worth of each boon, the best first."""
        plain, *others = map(SIMULATOR.sample, self._lineups())
        rows = (
            Worth(boon, found.forecast.chance, *difference(found, plain))
            for boon, found in zip(self._boons, others, strict=True)
        )
        return tuple(sorted(rows, key=lambda each: -each.gain))

    @property
    def seconds(self) -> float:
        lineups = self._lineups()
        return len(lineups) * cost.seconds(lineups[-1])

    @property
    def is_costly(self) -> bool:
        return self.seconds > 1

    def work_out(self, progress: Progress | None = None) -> None:
        lineups, progress = self._lineups(), progress or ignore_progress
        for done, each in enumerate(lineups):
            SIMULATOR.sample(
                each, progress_part(progress, done / len(lineups), (done + 1) / len(lineups))
            )

    def describe(self) -> str:
        return f"What each boon is worth. {self.battle.describe()}"


@public
def boon_worth(battle: Battle) -> "pd.DataFrame":
    """What each Combat Boon adds to the party's chance to win, the best first, by the boon's id.

    `chance` is the party's when it buys that boon first, `gain` is that less its chance under
    "damage", and `error_margin` is the gain's. `attrs["left_out"]` names the boons that a battle
    cannot play, and says why. `nw.explore` and `nw.plot` draw the frame.
    """
    import pandas as pd

    check_type(battle, (Battle,), "battle")
    asked = BoonWorth(battle=battle)
    rows = asked.rows
    index = pd.Index([each.boon.id for each in rows], name="boon")
    frame = pd.DataFrame([each[1:] for each in rows], index, list(Worth._fields[1:]))
    frame.attrs |= {"left_out": asked.left_out, "boon_worth": to_data(battle)}
    return frame


def question_of(frame: "pd.DataFrame") -> BoonWorth:
    """Return the question that a frame from `boon_worth` answers, for the rows that it has."""
    ids = frame["boon"] if "boon" in frame.columns else frame.index
    only = (*map(str, ids), *frame.attrs["left_out"])
    return BoonWorth(battle=from_data(frame.attrs["boon_worth"]), only=only)
