"""A character's hits and conditions in a private fight, and the controls that change them."""

from collections.abc import Callable
from functools import partial

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import label, listed
from novus_widgets.novus.combat.condition_table import Condition, ending
from novus_widgets.novus.combat.conditions import ARMS, LEGS, cleared
from novus_widgets.novus.encounter.rulings import CHANGE
from novus_widgets.novus.player.character import TOTALS
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.state import ME
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.blocks import Fold, Heading, Row, Section, Text
from novus_widgets.views.novus.own_status import own_status
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Number, setter
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.player.action_list import recoveries
from novus_widgets.widgets.novus.player.character_fields import (
    OnChange,
    fighter_fields,
    wound_fields,
)

LOWEST_HITS = -10_000
DEAD = "You are dead. To correct that, set Hits left under Conditions."


class CharacterStatus:
    """Shows the character's side of a private fight, and passes each change of it to `on`.

    `check_attack` raises while a hit's damage is still to be dealt, so that no fight ends on one.
    """

    def __init__(self, on: OnChange, check_attack: Callable[[], object]) -> None:
        self._on, self._check_attack = on, check_attack
        self._amount = 5

    def sync(self, fight: PrivateFight) -> None:
        self._fight = fight

    def summary(self) -> Blocks:
        """Yield the character's name, numbers and conditions."""
        character = self._fight.character
        yield Heading(character.name or "My character")
        yield own_status(self._fight.scene, ME, set(TOTALS) - character.totals.keys())

    def hurting(self) -> Content:
        """Return the controls for damage and healing."""
        fight, amount = self._fight, self._amount
        if fight.character.hits is None:
            return Text("To track your hits, DEF and AR here, edit your character.", quiet=True)
        why_no_healing = DEAD if fight.me.health == "dead" else ""
        return Row(
            [
                Number("Damage, after armor", amount, setter(self, "_amount"), CHANGE),
                Button("Hurt", lambda: self._on(fight.hurt(amount))),
                Button("Heal", lambda: self._on(fight.healed(amount)), disabled=why_no_healing),
            ]
        )

    def recovering(self, with_actions: bool = True) -> Content:
        """Return a button for each condition that a turn ends, and for each action that ends one.

        The page does not know when the character's turn comes, so it cannot count turns off.
        """
        fight = self._fight
        validator = fight.validator(fight.weapon)

        def end(row: Condition) -> None:
            self._on(fight.edited(cleared(row)))

        def take(step: Step) -> None:
            self._on(fight.take(step))

        rows = [row for row in fight.me.active if row.ends == "turns"]
        buttons = [Button(f"No longer {row.adjective}", partial(end, row)) for row in rows]
        buttons += [
            Button(step.label(validator.numbers), partial(take, step))
            for step in recoveries(validator)
            # Loading is offered beside its weapon.
            if with_actions and step.action not in validator.loading and not fight.why_not(step)
        ]
        return fight.me.fighting and Section("", Row(buttons), key="Recover")

    def _end_fight(self) -> None:
        self._check_attack()
        self._on(self._fight.end_fight())

    def conditions(self) -> Blocks:
        """Yield the controls that set hits, conditions and wounded limbs by hand."""
        fight, full = self._fight, self._fight.character.hits
        fields = fighter_fields(fight.me, lambda changes: self._on(fight.edited(changes)))
        yield full is not None and Row(fields("hits", limits=Whole(LOWEST_HITS, full)))
        yield condition_controls(fields, count_turns=False)
        by_turns = listed([row.name for row in ending("turns")], "or")
        yield Text(f"Untick {by_turns} once the turn that it affects is over.", quiet=True)
        limbs = [
            Section(label(spot), wound_fields(fields, spot).row("blows", "useless"))
            for spot in (*ARMS, *LEGS)
        ]
        yield Fold("Called Shots on my limbs", limbs)
        lasting = [row.name.lower() for row in ending("treated")]
        keeps = f"Keeps your {listed(['hits', *lasting, 'wounded limbs'])}, and clears the rest."
        yield Row(Button("End the fight", self._end_fight, hint=keeps))
