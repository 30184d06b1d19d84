"""Several Nord battles in a row, with the party's wounds carried over."""

from typing import ClassVar, Self

from pydantic import Field

from novus_widgets.core.fields import Loose
from novus_widgets.core.progress import Progress, ignore_progress, progress_part
from novus_widgets.fight.forecast.day import MOST_BATTLES, AnyDay, Healing
from novus_widgets.nord.forecast.battle import Battle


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

    @property
    def is_costly(self) -> bool:
        return 2 * self.seconds + self.counterpart.seconds > 1

    def work_out(self, progress: Progress | None = None) -> None:
        progress = progress or ignore_progress
        super().work_out(progress_part(progress, 0, 2 / 3))
        self.counterpart.run(progress_part(progress, 2 / 3, 1))

    def describe(self) -> str:
        return super().describe() + (", in standard Pathfinder" if self.standard else "")
