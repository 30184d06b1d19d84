"""The form for the foe of a private fight, as far as the player knows it."""

from functools import partial

from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.novus.player import attacks
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.state import MOST_HITS, FoeNumber
from novus_widgets.novus.ruleset.rules import rulebook
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus.character import foe_status
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, Number
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.player.character_fields import (
    OnChange,
    fighter_fields,
    state_fields,
    wound_fields,
)

NUMBERS: dict[FoeNumber, tuple[str, Whole]] = {
    "defense": ("Foe's DEF", BONUS),
    "armor": ("Foe's AR", Whole(0, 1000)),
    "hits": ("Foe's hits", Whole(1, MOST_HITS)),
}


def foe_numbers(fight: PrivateFight, on: OnChange) -> Blocks:
    """Return the boxes for the foe's DEF, AR and hits."""
    boxes = [_number(fight, on, name) for name in NUMBERS]
    yield Row([boxes, Button("New foe", lambda: on(attacks.new_foe(fight)))])


def foe_details(fight: PrivateFight, on: OnChange) -> Blocks:
    """Return the foe's conditions, and the named modifiers on attacks against it."""
    if (last := fight.state.last_attack) and last.has_target:
        hint = "A new DEF or AR corrects the last attack. For another foe, tap New foe first."
    elif "defense" in fight.unknown:
        hint = "With no DEF, an attack gives a total to call out."
    elif not fight.state.has_foe:
        hint = "These numbers are an example. Type your foe's, or tap New foe."
    else:
        hint = "Empty the DEF if you do not know it."
    yield Text(hint, quiet=True)
    yield Section("", foe_status(fight), key="The foe's conditions")
    yield Fold("More about the foe", _details(fight, on), key="The foe")
    named, offers = rulebook(fight.character.rules).modifiers_for, state_fields(fight, on).offers
    yield Section("Added to the foe's DEF", offers(named("defense"), "on_defense"))
    yield offers(named("attack"), "on_attack")


def _number(fight: PrivateFight, on: OnChange, name: FoeNumber) -> Number:
    label, limits = NUMBERS[name]
    value = fight.foe.hits if name == "hits" else fight.foe.sheet.at(name)
    change = partial(attacks.set_foe_number, fight, name)
    shown = None if name in fight.unknown else value
    return Number(label, shown, lambda new: on(change(new)), limits, optional=True, short=label)


def _details(fight: PrivateFight, on: OnChange) -> Blocks:
    fields = fighter_fields(fight.foe, lambda changes: on(attacks.edit_foe(fight, changes)))
    yield condition_controls(fields)
    for part, spot in attacks.SPOTS.items():
        armor = fields(f"sheet.{part}_armor", f"AR worn on the {part}")
        yield Row([armor, wound_fields(fields, spot)("damage", f"Damage to the {part}", key=part)])
    yield Row(fields("sheet.constitution", "Foe's Con value"))
