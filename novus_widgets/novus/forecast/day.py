"""Several battles in a row, with the party's wounds carried over: the odds by seeded simulation."""

from typing import ClassVar

from pydantic import Field

from novus_widgets.core.fields import Loose
from novus_widgets.fight.forecast.day import MOST_BATTLES, AnyDay, Healing
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.battle import Battle


def _sample_battles() -> tuple[Battle, ...]:
    raid = Battle()
    return tuple(raid.replace(foes__count=count) for count in (1, 2, 2))


class Day(AnyDay):
    """Several battles in a row, fought by the first one's party, whose hits carry over.

    As many days are simulated as the battle with the fewest `fights` has, each battle with its own
    seed and settings. `battles__1__foes__Orc__count=3` changes one battle, and a path without
    `battles`, such as `party__hits=50` or `fights=2000`, changes them all.

    Args:
        healing: The hits that each fighter who still stands regains after a battle.
    """

    kind: ClassVar[str] = "novus.day"

    battles: Loose[tuple[Battle, ...]] = Field(
        default_factory=_sample_battles, min_length=1, max_length=MOST_BATTLES, title="Battles"
    )
    healing: Healing = 0

    def encounter_of(self, fighter: Fighter) -> str:
        return fighter.encounter
