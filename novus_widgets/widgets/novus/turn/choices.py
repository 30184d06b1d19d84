"""The small forms for holding, fighting defensively, canceling and multiple attacks."""

import re

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.encounter import actions, commands
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.sharing_ab import declared_foe_counts
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, Choice, Number, TextBox, setter
from novus_widgets.widgets.fight.form import Form

NO_FOE = -1


class HoldForm(Form[Scene]):
    _until: int | None = None

    def by(self, each: Combatant, free: bool = False) -> Content:
        """Return the Hold button with its count, or nothing if there is no turn left to hold."""
        can_hold = each.turn == "waiting" and each.cancel_at is None and not each.attacked
        if not can_hold or each.count is None:
            return None
        label = f"Hold ({self.scene.book.round.cost('hold')} AP)"
        refusal = actions.why_no_hold(self.scene, each.id, self._until, free)
        hold = commands.Hold(who=each.id, until=self._until, free=free)
        hint = "Leave it empty to decide later."
        count = Number(
            "Hold until initiative", self._until, setter(self, "_until"), optional=True, hint=hint
        )
        label = "Keep holding" if each.is_holding else label
        return Row(
            [count, self.button(label, hold, key="Hold", disabled=refusal.text if refusal else "")]
        )


class StanceForm(Form[Scene]):
    _points = 0

    def by(self, each: Combatant, free: bool = False) -> Content:
        """Return the controls that move AB to DEF."""
        hint = f"At most {self.scene.validator(each.id).combat_modifiers().most_to_defense}"
        number = Number(
            "AB to move to DEF", self._points, setter(self, "_points"), BONUS, hint=hint
        )
        move = commands.FightDefensively(who=each.id, points=self._points, free=free)
        return Row([number, self.button("Move it", move)])


class CancelForm(Form[Scene]):
    _spared: int | None = None

    def by(self, each: Combatant, target: Combatant | None) -> Content:
        """Return the Cancel button. With no declaration on record, it asks what was given up.

        The likely answer is a melee attack on `target`.
        """
        if each.declared is not None:
            return Row(self.button("Cancel and act now", commands.Cancel(who=each.id)))
        foes = self.scene.standing_foes(each.id)
        options = {f.id: f"A melee attack on {f.name}" for f in foes} | {NO_FOE: "Something else"}
        is_melee = self.scene.validator(each.id).combat_modifiers().handling.melee
        usual = target if is_melee and not each.unfinished else None
        wanted = (self._spared, usual and usual.id, NO_FOE)
        spared = next(who for who in wanted if who is not None and who in options)
        choice = Choice("Had declared", options, spared, setter(self, "_spared"), by_label=True)
        foe = None if spared == NO_FOE else spared
        return Row(
            [choice, self.button("Cancel and act now", commands.Cancel(who=each.id, foe=foe))]
        )


class MultipleAttacksForm(Form[Scene]):
    # Until they are typed, these two follow the declaration.
    _attacks: int | None = None
    _foes: int | None = None
    _shares = ""

    def by(self, each: Combatant, most_attacks: int, fast: bool, free: bool = False) -> Content:
        """Return the controls that pay for multiple attacks and share out the AB."""
        foes = self._foes or min(declared_foe_counts(self.scene, each.id, fast), default=1)
        attacks = self._attacks or max(foes, 2)

        def declare() -> None:
            if not re.fullmatch(r"([\s,;+]*\d{1,4}\b)*[\s,;]*", self._shares[:200]):
                raise InputError("Give each attack's share as a whole number, such as: 8 4")
            shares = tuple(map(int, re.findall(r"\d+", self._shares[:200])))
            command = commands.DeclareAttacks(
                who=each.id, attacks=attacks, foes=foes, shares=shares, fast=fast, free=free
            )
            self.sender.do(command)

        most = min(most_attacks, MOST_ATTACKS)
        return Row(
            [
                Number("Attacks", attacks, setter(self, "_attacks"), Whole(2, most)),
                Number("Foes", foes, setter(self, "_foes"), Whole(1, most)),
                TextBox(
                    "Shares of AB", self._shares, setter(self, "_shares"), "Such as 8 4, or empty"
                ),
                Button("Declare them", declare),
            ]
        )
