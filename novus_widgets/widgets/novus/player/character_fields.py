"""The controls that edit a private fight: its settings, and either fighter's conditions."""

from collections.abc import Callable, Mapping
from typing import Any

from novus_widgets.novus.combat.conditions import Spot, Wound
from novus_widgets.novus.encounter.overruling import edited_fields
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.state import PlayState
from novus_widgets.widgets.fields import Fields

OnChange = Callable[[PrivateFight], object]


def state_fields(fight: PrivateFight, on: OnChange) -> Fields[PlayState]:
    return Fields(fight.state, lambda state: on(PrivateFight(fight.character, state)))


def fighter_fields(each: Combatant, on: Callable[[Mapping[str, Any]], object]) -> Fields[Combatant]:
    """Return a fighter's fields. `on` gets only those that changed, by path."""
    return Fields(each, lambda edited: on(edited_fields(each, edited)))


def wound_fields(fields: Fields[Combatant], spot: Spot) -> Fields[Wound]:
    each = fields.value
    return Fields(each.wound(spot), lambda wound: fields.on(each.with_wound(wound)))
