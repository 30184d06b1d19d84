"""The buttons that put a player's own character on the play page's Attack tab."""

from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import weapon_name
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button


def attack_as(saved: SavedCharacter, builder: Calculator[Any]) -> Blocks:
    """Return a button for each weapon, and a warning while the tab's attacker is someone else."""
    character = saved.sheet
    shown = getattr(builder.value, "attack", builder.value)  # of several attacks, or the one

    def take(armed: Fighter) -> None:
        # These load the rules of a whole fight, which the tab itself does not need.
        from novus_widgets.novus.player import attacks
        from novus_widgets.novus.player.private_fight import PrivateFight
        from novus_widgets.novus.player.state import PlayState

        fight = PrivateFight(character, saved.play or PlayState())
        if why := fight.why_unfit(armed):
            raise InputError(why)
        attack = attacks.question(planned := attacks.planned(fight, armed))
        attack = attack.replace(fast=fight.state.fast and attack.fast)  # whatever AP are left
        attack = attack if planned.has_target else attack.against(shown.defender)
        builder.value = attack.replace(rules=shown.rules)

    if character.attacks and shown.attacker.name != character.fighter().name:
        yield Note(f"These are {shown.attacker.name}'s numbers, not yours.", "warn")
    yield Row(
        [
            Button(f"Use my numbers: {weapon_name(armed)}", partial(take, armed), key=f"Mine {row}")
            for row, armed in enumerate(character.attacks, 1)
        ]
    )
