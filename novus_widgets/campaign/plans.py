"""What the GM has prepared for an evening, in any game. It is saved apart from the foes' file."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from novus_widgets.core.fields import Flag, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.storage.kinds import Kind, fields_in

MOST_KEPT = 1000
HEALING = Whole(0, 10_000)

Surprised = Literal["none", "party", "foes"]


class Tuning(Value):
    """The GM's changes to the encounter called `name`. `counts` goes by each kind of foe's name."""

    name: Name
    counts: tuple[tuple[Name, Annotated[int, Whole(0, 1000)]], ...] = Field(
        default=(), max_length=MOST_KEPT
    )
    surprised: Surprised = "none"
    is_in_day: Flag = False

    def with_count(self, kind: str, count: int, listed: int) -> Self:
        """Return the tuning with a new number of one foe. The `listed` number undoes the change."""
        others = [pair for pair in self.counts if pair[0].casefold() != kind.casefold()]
        return self.replace(counts=others if count == listed else [*others, (kind, count)])

    def count_of(self, kind: str, listed: int) -> int:
        return next((n for name, n in self.counts if name.casefold() == kind.casefold()), listed)


class Plan(Value):
    """Every encounter's tuning, who sits out, and the hits regained between a day's battles.

    A name that the files no longer have is kept, since an edit may be taken back.
    """

    tunings: tuple[Tuning, ...] = Field(default=(), max_length=MOST_KEPT)
    sitting_out: tuple[Name, ...] = Field(default=(), max_length=MOST_KEPT)
    healing: Annotated[int, HEALING] = 0

    def tuning(self, name: str) -> Tuning:
        found = (each for each in self.tunings if each.name.casefold() == name.casefold())
        return next(found, None) or Tuning(name=name)

    def with_tuning(self, tuning: Tuning) -> Self:
        others = [each for each in self.tunings if each.name.casefold() != tuning.name.casefold()]
        return self.replace(tunings=[*others, tuning][-MOST_KEPT:])


class PlanKind(Kind[Plan]):
    name, noun = "plan", "preparation"
    format = "novus-plan"
    most_steps = 20
    if_unsaved = ""

    def title(self, value: Plan) -> str:
        return "Prepared encounters"

    def from_data(self, data: Any) -> Plan:
        return Plan(**fields_in(data))


PLAN = PlanKind()
