"""The table of conditions, read from data/conditions.toml, whose header explains each column."""

from functools import cache
from operator import attrgetter
from typing import Any, Literal

from pydantic import Field

from novus_widgets.core.fields import Whole
from novus_widgets.core.loading import read_data
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted

ModifierTarget = Literal["actions", "attacks", "defense", "attacks_on", "melee_attacks_on"]
Ending = Literal["turns", "round", "fight", "treated"]
MOST_TURNS = 1000


class Condition(Value):
    """One row of the table. A fighter's `Conditions` has a field for it, named by its `id`."""

    id: str
    name: str
    ends: Ending
    title: str = Field(
        default_factory=lambda row: row["name"] + " (turns)" * (row["ends"] == "turns")
    )
    adjective: str = Field(default_factory=lambda row: row["name"].lower())
    status: str = Field(
        default_factory=lambda row: row["adjective"] + " for {turns}" * (row["ends"] == "turns")
    )
    words: tuple[str, ...] = Field(default_factory=lambda row: (row["id"],))
    card: str
    effect: str = ""
    most: int = 0
    recovery: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    forbids: Literal["everything"] | tuple[str, ...] = ()
    modifiers: dict[ModifierTarget, str | int] = Field(default_factory=dict)

    @property
    def limits(self) -> Whole | None:
        """The range of the condition's field, or None if the field is True or False."""
        most = MOST_TURNS if self.ends == "turns" else self.most
        return Whole(0, most) if most else None

    @property
    def off(self) -> int:
        """The value of the condition's field for a fighter who does not have it."""
        return 0 if self.limits else False

    @property
    def own_settings(self) -> dict[str, int]:
        """The settings that this row adds to the rulebook's [combat] table, with their values."""
        return {f"{self.id}_{on}": n for on, n in self.modifiers.items() if isinstance(n, int)}

    def modifier(self, on: ModifierTarget, book: Any, amount: int) -> int:
        """Return what the condition adds to `on`, with the numbers of this rulebook."""
        setting = self.modifiers[on]
        if setting == "-amount":
            return -amount
        path = setting if isinstance(setting, str) else f"combat.{self.id}_{on}"
        return int(attrgetter(path)(book))

    def forbids_action(self, action_id: str) -> bool:
        return self.forbids == "everything" or action_id in self.forbids

    def status_text(self, amount: int) -> str:
        """Return the words for a fighter's status, such as "dazed for 2 turns"."""
        return self.status.format(amount=amount, turns=counted(amount, "turn"))


@cache
def ending(ends: Ending) -> tuple[Condition, ...]:
    """Return the rows of the table that end in this way."""
    return tuple(row for row in CONDITIONS.values() if row.ends == ends)


CONDITIONS: dict[str, Condition] = {
    id: Condition(id=id, **row)
    for id, row in read_data("novus_widgets.novus", "conditions.toml").items()
}
