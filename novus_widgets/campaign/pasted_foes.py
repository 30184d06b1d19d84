"""The Nord monsters that the GM has pasted on their page. They are saved apart from any file."""

from typing import Annotated, Any

from pydantic import Field

from novus_widgets.core.fields import Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted
from novus_widgets.fight.groups import MOST_A_SIDE
from novus_widgets.nord.character import Character
from novus_widgets.storage.kinds import Kind, fields_in

MOST_PASTED = 200


class PastedFoe(Value):
    encounter: Name
    creature: Character
    count: Annotated[int, Whole(1, MOST_A_SIDE)] = 1


class PastedFoes(Value):
    foes: tuple[PastedFoe, ...] = Field(default=(), max_length=MOST_PASTED)


class PastedFoesKind(Kind[PastedFoes]):
    name = format = "nord-foes"
    noun = "list of pasted monsters"
    most_steps = 20
    if_unsaved = "Paste them into the campaign's foes' file to be safe."

    def title(self, value: PastedFoes) -> str:
        return counted(len(value.foes), "pasted monster")

    def from_data(self, data: Any) -> PastedFoes:
        return PastedFoes(**fields_in(data))


PASTED_FOES = PastedFoesKind()
