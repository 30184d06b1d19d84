"""A seated player's attack, up to its first roll: the target, the choices and the button."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import percent, signed
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import (
    aim_for,
    attack_on,
    attack_refusal,
    open_targets,
    possible_targets,
    why_wait,
)
from novus_widgets.novus.encounter.canceling import why_no_cancel
from novus_widgets.novus.encounter.commands import RollAttack
from novus_widgets.novus.encounter.costs import action_refusal
from novus_widgets.novus.encounter.declarations import declared_attacks
from novus_widgets.novus.encounter.remote_attacks import with_declared_defenses
from novus_widgets.novus.encounter.scene import Combatant, DeclaredAction
from novus_widgets.novus.encounter.visibility import rough_state
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE
from novus_widgets.views.blocks import Fold, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_form import STYLES, grip_choice
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.novus.turn.choices import MultipleAttacksForm
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.transaction import plain_message


class AttackForm:
    """Holds what a player has chosen for their next attack. Only their own steps clear it."""

    def __init__(self, seat: NovusSeat) -> None:
        self._seat = seat
        self._picked: tuple[str, bool] | None = None  # a name, and whether they were standing
        self._declared: DeclaredAction | None = None  # the attack that `_aim` started from
        self._aim = AttackChoices()
        self._multiple = MultipleAttacksForm(seat)
        self._tray = DiceTray(lambda dice: self._attack().thrown(dice, 0), self._rolled)

    @property
    def target(self) -> Combatant | None:
        """Whom the attack goes to: the one picked, unless they have since fallen, or else a foe."""
        scene, me = self._seat.scene, self._seat.me
        for each in possible_targets(scene, me.id):
            if (each.name, each.fighting) == self._picked:
                return each
        return next(iter([*open_targets(scene, me.id), *scene.standing_foes(me.id)]), None)

    def _attack(self, aim: AttackChoices | None = None) -> Attack:
        if (foe := self.target) is None:
            raise InputError("There is nobody to attack.")
        return attack_on(self._seat.scene, self._seat.me.id, foe.id, aim or self._aim)

    def _rolled(self, _: object) -> None:
        assert self.target
        dice: Dice = ReplayedDice(self._tray.dice, RandomDice())  # the foe's dice are ours to roll
        self._seat.do(RollAttack(who=self._seat.me.id, foe=self.target.id, aim=self._aim), dice)
        self._tray.clear()
        self._aim, self._declared = AttackChoices(), None

    def _set_aim(self, aim: AttackChoices) -> None:
        self._attack(aim)
        self._aim = aim

    def _follow_declaration(self) -> None:
        scene, me = self._seat.scene, self._seat.me
        declared = next(iter(declared_attacks(scene, me.id)), None)
        if declared and (self._declared is None or declared.step != self._declared.step):
            wanted = aim_for(scene, me.id, declared)
            self._aim = self._aim.replace(fast=wanted.fast, style=wanted.style)
        if declared and declared != self._declared:
            self._picked = None
        self._declared = declared

    def compose(self) -> Blocks:
        """Yield the target and the button. `options` has the rest, to go below the result."""
        self._follow_declaration()
        scene, me, foe = self._seat.scene, self._seat.me, self.target
        others = {each.name: each for each in possible_targets(scene, me.id)}

        def pick(name: str) -> None:
            self._picked = name, others[name].fighting

        labels = {name: f"{name} ({rough_state(each)})" for name, each in others.items()}
        yield scene.has_started and Row(Choice("Target", labels, foe and foe.name, pick))
        try:
            yield self._button(me, foe)
        except InputError as error:  # a modifier can take a roll past its limits
            yield Note(plain_message(error), "bad")

    def _button(self, me: Combatant, foe: Combatant | None) -> Content:
        scene = self._seat.scene
        if foe is None or not scene.has_started:
            why = "No foe is standing." if scene.has_started else "There is no fight yet."
            return Row(Button("Attack", lambda: None, True, disabled=why))
        attack, odds = self._attack(), ""
        if foe.id in self._seat.view.known:
            odds = f" · {percent(with_declared_defenses(scene, me.id, foe.id, self._aim).chance)}"
        spot = f" at the {self._aim.spot}" if self._aim.spot else ""
        label = f"Attack {signed(attack.total_bonus)}{spot}{odds}"
        if why := self._why_not(me, foe):
            return Row(Button(label, lambda: None, True, disabled=why, key="Attack"))
        self._tray.label = label
        subject = (scene.round, foe.name, me.actions, me.shares)
        return About(subject, Embed(self._tray, "Attack"))

    def _why_not(self, me: Combatant, foe: Combatant) -> str:
        scene = self._seat.scene
        if scene.up is None:
            return "The round has not begun."
        if scene.attack:
            return why_wait(scene)
        if scene.up != me.id and me.can_act and me.turn == "waiting" and me.cancel_at is None:
            if me.is_holding:
                return "You are holding. Tap Act now first."
            if why_no_cancel(scene, me.id):
                return "It is not your turn."
            return (
                "It is not your turn. To attack now and give up the rest of your round, use Cancel "
                "on the Turn tab."
            )
        if self._declared and self._declared.step.action == MULTIPLE and not me.shares:
            return "First share out your AB, under Multiple attacks."
        refusal = attack_refusal(scene, me.id, foe.id, self._aim)
        return refusal.text if refusal else ""

    def options(self) -> Blocks:
        """Yield the folds for a Called Shot and the like, and for multiple attacks."""
        scene, me = self._seat.scene, self._seat.me
        try:
            attack = self._attack()
        except InputError:
            self._aim = AttackChoices() if self.target else self._aim
            return
        fields, aim = Fields(self._aim, self._set_aim), self._aim
        more: Content = [
            Row([fields("spot"), fields("style", options=STYLES), grip_choice(fields, attack)]),
            attack.melee and attack.share is None and fields("fast"),
            not attack.melee and fields("loaded"),
            fields.offers(attack.book.modifiers_for("attack")),
            fields.modifiers(),
        ]
        chosen = [aim.spot, aim.fast and "fast", *(each.name for each in aim.modifiers if each.on)]
        yield Fold("Attack options", Section("", more), on=[each for each in chosen if each])
        step = Step(action=MULTIPLE, fast=aim.fast)
        if not me.shares and attack.own.most_attacks > 1 and not action_refusal(scene, me.id, step):
            form = self._multiple.by(me, attack.own.most_attacks, aim.fast)
            is_due = self._declared is not None and self._declared.step.action == MULTIPLE
            yield Fold("Multiple attacks", form, open=is_due)
