"""Several Nord battles in a row, with the party's wounds carried over."""

from typing import ClassVar, Self, cast

from pydantic import Field

from novus_widgets.core.fields import Loose
from novus_widgets.fight.forecast.day import MOST_BATTLES, AnyDay, Healing
from novus_widgets.nord.forecast.battle import Battle
from novus_widgets.nord.forecast.left_out import left_out, model_warnings
from novus_widgets.nord.forecast.lineup import Lineup


def _sample_battles() -> tuple[Battle, ...]:
    return tuple(Battle().replace(foes__count=count) for count in (1, 1, 2))


class Day(AnyDay):
    """Several battles in a row, fought by the first one's party, whose hit points carry over.

    As many days are simulated as the battle with the fewest `fights` has, each battle with its own
    seed and settings. `battles__1__foes__Ogre__count=3` changes one battle, and a path without
    `battles`, such as `standard=True` or `fights=2000`, changes them all.

    Args:
        healing: The hit points that each creature who still stands regains after a battle.
    """

    kind: ClassVar[str] = "nord.day"

    battles: Loose[tuple[Battle, ...]] = Field(
        default_factory=_sample_battles, min_length=1, max_length=MOST_BATTLES, title="Battles"
    )
    healing: Healing = 0

    @property
    def standard(self) -> bool:
        """Whether every battle is played in standard Pathfinder."""
        return all(each.standard for each in self.battles)

    @property
    def counterpart(self) -> Self:
        """The same day in standard Pathfinder, or in Nord if this one is standard."""
        return self.replace(standard=not self.standard)

    def _shown_days(self) -> list[Self]:
        return [self, self.counterpart]

    @property
    def left_out(self) -> dict[str, tuple[str, ...]]:
        """What each creature has that the forecast does not use, by the name of its group."""
        return left_out([*self.party, *(foe for each in self.battles for foe in each.foes)])

    @property
    def warnings(self) -> tuple[str, ...]:
        lineups = cast(list[Lineup], self.lineups())
        return (*super().warnings, *model_warnings(self.left_out, *lineups))

    def describe(self) -> str:
        return super().describe() + (", in standard Pathfinder" if self.standard else "")
