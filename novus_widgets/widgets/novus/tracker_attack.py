"""The part of a turn where an attack is aimed, rolled and spent on."""

import re
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import terms_text
from novus_widgets.core.wording import percent
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import most_attacks
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.encounter.actions import forbidding
from novus_widgets.novus.encounter.attacks import (
    BLOCK,
    Aim,
    attack_on,
    declare_multiple,
    forbidding_attack,
)
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.views.blocks import Fold, Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Entry, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.attack_play import AttackPlay
from novus_widgets.widgets.novus.tracker_tab import Tab, Tracker, names_of
from novus_widgets.widgets.panel import Embed

MOST_OTHERS = 40  # foes offered for a further blow


class AttackTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._targets: dict[int, int] = {}  # each attacker's last foe

    def scene_changed(self) -> None:
        self._aim = Aim()
        self._play: tuple[Any, AttackPlay] | None = None
        self._attacks, self._foes, self._shares = 2, 1, ""

    def under_way(self) -> Content:
        """An attack that is rolled and still being spent on, if there is one."""
        if self._play is None or not self._play[1].exchange.blows:
            return None
        drop = Button("Take this attack back", partial(setattr, self, "_play", None))
        return [Embed(self._play[1], "Play"), Row(drop)]

    def by(self, each: Combatant, free: bool) -> Blocks:
        scene = self.scene
        others = [foe for foe in scene.fighters if foe is not each and foe.health != "dead"]
        others.sort(key=lambda foe: (foe.is_ally_of(each), not foe.fighting))
        if not others:
            yield Note("There is nobody to attack.")
            return
        last = (foe for foe in others if foe.id == self._targets.get(each.id))
        foe = next(last, others[0])

        def target(who: int) -> None:
            self._targets[each.id], self._aim = who, self._aim.replace(foe_blocks=False)

        def aim(new: Aim) -> None:
            attack_on(scene, each.id, foe.id, new)
            self._aim = new

        attack, fields = attack_on(scene, each.id, foe.id, self._aim), Fields(self._aim, aim)
        fault = None if free else forbidding_attack(scene, each.id, foe.id, self._aim)
        yield Row([Choice("Target", names_of(others), foe.id, target), fields("spot")])
        yield Fold("More about this attack", self._more(fields, attack, foe, free))
        if attack.melee and not each.shares and most_attacks(scene.book, attack.skill) > 1:
            can = not (each.attacked or each.is_hurried)
            yield can and Fold("Multiple attacks", self._multiple(each, attack, free))
        if fault:
            yield Note(fault.text)
            return
        terms = terms_text(attack.terms)
        yield Text(f"{percent(attack.chance)} to hit DEF {attack.target}, with {terms}.")
        yield [Note(line) for line in (*attack.assumptions, *attack.warnings)]
        yield Embed(self._playing(each, attack, [o for o in others if o is not foe], free), "Play")

    def _playing(
        self, each: Combatant, attack: Attack, others: list[Combatant], free: bool
    ) -> AttackPlay:
        """The dice and the boons. They stay as they are for as long as the attack does."""
        if self._play is None or self._play[0] != (attack, self._aim.spot, free):
            aim, plain = self._aim, self._aim.replace(spot=None, foe_blocks=False)
            foes = [foe for foe in others if not foe.is_ally_of(each)][:MOST_OTHERS]

            def done(blows: Any) -> None:
                self.tracker.do(strike, each.id, aim, blows, free)

            further = [attack_on(self.scene, each.id, foe.id, plain) for foe in foes]
            self._play = (attack, aim.spot, free), AttackPlay(attack, others=further, on_done=done)
        return self._play[1]

    def _more(self, fields: Fields[Aim], attack: Attack, foe: Combatant, free: bool) -> Blocks:
        fault = None if free or attack.foe_blocks else forbidding(attack.rules, foe, BLOCK)
        yield Row(
            [
                attack.melee and attack.share is None and fields("fast"),
                not attack.melee and fields("loaded"),
                fields("foe_blocks", disabled=fault.text if fault else ""),
            ]
        )
        yield fields.row("style", "grip", "extra_damage")
        yield fields.modifiers()

    def _multiple(self, each: Combatant, attack: Attack, free: bool) -> Content:
        def declare() -> None:
            if not re.fullmatch(r"([\s,;+]*\d{1,4}\b)*[\s,;]*", self._shares[:200]):
                raise InputError("Give each attack's share as a whole number, such as: 8 4")
            shares = tuple(map(int, re.findall(r"\d+", self._shares[:200])))
            split = (self._attacks, self._foes, shares, self._aim.fast, free)
            self.tracker.do(declare_multiple, each.id, *split)

        most = min(most_attacks(attack.book, attack.skill), MOST_ATTACKS)
        return Row(
            [
                Number("Attacks", self._attacks, setter(self, "_attacks"), Whole(2, most)),
                Number("Foes", self._foes, setter(self, "_foes"), Whole(1, most)),
                Entry(
                    "Shares of AB", self._shares, setter(self, "_shares"), "Even, or such as 8 4"
                ),
                Button("Declare them", declare),
            ]
        )
