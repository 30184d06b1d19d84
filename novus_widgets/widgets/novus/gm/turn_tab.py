"""The tracker's Turn tab: what a fighter does, and between rounds the initiative."""

from novus_widgets.core.errors import InputError
from novus_widgets.fight.names import stem_of
from novus_widgets.novus.encounter import (
    actions,
    canceling,
    commands,
    costs,
    plain_turns,
    sharing_ab,
    turns,
)
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import OWN_KINDS, Step
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Toggle, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_play import total_box
from novus_widgets.widgets.novus.gm.attack_tab import AttackTab
from novus_widgets.widgets.novus.gm.declare_tab import DeclareTab
from novus_widgets.widgets.novus.gm.initiative_tab import InitiativeTab
from novus_widgets.widgets.novus.gm.request_list import RequestList
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.step_form import action_note, new_step, own_action_form
from novus_widgets.widgets.novus.turn.choices import CancelForm, HoldForm, StanceForm
from novus_widgets.widgets.novus.turn.first_aid import FirstAidForm
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.transaction import plain_message


def _progress(each: Combatant) -> object:
    """Return what changes when a fighter's turn or one of their attacks is over."""
    return each.turn, each.attacked, each.shares, each.is_holding


class TurnTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self.attacking, self._aid = AttackTab(tracker), FirstAidForm(tracker)
        self._rolled = AttackTab(tracker)  # apart, so that a player's attack leaves the GM's aim
        self._declare, self._initiative = DeclareTab(tracker), InitiativeTab(tracker)
        self._requests = RequestList(tracker)
        self._dodge = self.tray(
            "Roll a Dodge", lambda: commands.RollDodge(who=self.chosen.id, free=self._free)
        )
        self._step = Step(action="move")
        self._plays = 0

    def fight_replaced(self) -> None:
        self._initiative.fight_replaced()
        self.attacking.fight_replaced()

    def play_moved_on(self) -> None:
        self._plays += 1
        for part in (self._declare, self._initiative, self._rolled):
            part.play_moved_on()
        self._clear()

    def others_acted(self, before: Scene) -> None:
        scene, self.was_up = self.scene, None
        self._initiative.others_acted(before)
        if scene.attack is None:
            self._rolled.play_moved_on()
        if (before.round, before.up is None) != (scene.round, scene.up is None):
            self.play_moved_on()
        elif before.up is not None:
            self._declare.others_acted(before)
            self._keep_unless_over(before[before.up if self.who is None else self.who])

    def _keep_unless_over(self, acting: Combatant) -> None:
        """Stay with the fighter whom the form was for, even if a player has cut in ahead."""
        now = self.scene[acting.id]
        if _progress(acting) == _progress(now):
            self.who = self.who if now.id == self.scene.up else now.id
            return
        is_declaring = self._is_declaring
        self._clear()
        if is_declaring:
            self._doing = "Declare"
        else:
            self._plays += 1

    @property
    def _is_declaring(self) -> bool:
        return self._doing == "Declare" and self.scene.is_declaring

    def _clear(self) -> None:
        self.who, self._doing, self._free = None, "Attack", False
        self._hold, self._cancel = HoldForm(self.tracker), CancelForm(self.tracker)
        self._stance = StanceForm(self.tracker)
        self._aid.clear()
        self.attacking.play_moved_on()
        self._dodge.clear()

    def choose(self, who: int) -> None:
        doing = self._doing
        self._clear()
        self.who, self._doing = who, doing

    def compose(self) -> Blocks:
        scene = self.scene
        if attack := scene.attack:
            under_way = About((attack.who, attack.foe), self._rolled.under_way(attack))
            yield Section("", self.tracker.unless_others_act(under_way), key="Attack")
            if self.who in (None, attack.who) and not self._is_declaring:
                return
        if not any(each.fighting for each in scene.fighters):
            yield Note("Nobody is fighting. Add or heal a fighter, or start a new fight.")
            return
        # Whatever is rolled or pressed here is meant for the fight as the last action left it.
        yield About(self._plays, self._initiative.compose() if scene.up is None else self._turn())
        yield self._requests.reminder()

    def turn_buttons(self) -> Blocks:
        if attack := self.scene.attack:
            yield Text(f"{self.scene[attack.who].name} is attacking.")
        if attack or self.scene.up is None:
            return
        up = self.scene[self.scene.up]
        yield from self._plain_turns(up)
        is_spent = up.attacked and (up.turn == "waiting" or not up.shares)
        free = self._free and self.chosen is up
        refusal = "" if free else turns.why_no_end(self.scene)
        label = f"End {up.name}'s turn"
        yield self.button(
            label,
            commands.EndTurn(who=up.id, free=free),
            key="End",
            primary=is_spent,
            disabled=refusal,
        )

    def _plain_turns(self, up: Combatant) -> Blocks:
        """Yield the Plain turn buttons. Only the GM's fighters get them: players choose."""
        if up in self.scene.party or not plain_turns.has_plain_turn(self.scene, up.id):
            return
        scene, group = self.scene, plain_turns.group_of(self.scene, up.id)
        shown = self.attacking.foe_of(up)
        wanted = shown.id if shown and self.attacking.has_picked(up) else None
        foes = plain_turns.plain_targets(scene, up.id, wanted)
        command = commands.PlainTurn(foe=wanted)
        whom = scene[foes[0]].name if len(foes) == 1 else "at random"
        label = f"Plain turn: attack {whom}" if foes else "Plain turn: no attack"
        yield self.button(label, command, key="Plain turn", primary=True)
        if len(group) > 1:
            label = f"The same for {stem_of(up.name)} × {len(group)}"
            yield self.button(label, command.replace(whole_group=True), key="Whole group")
        # The form starts on a target, which therefore cannot be picked there.
        if shown and foes != plain_turns.plain_targets(scene, up.id, shown.id) == [shown.id]:
            aimed = commands.PlainTurn(foe=shown.id)
            yield self.button(f"Plain turn at {shown.name}", aimed, key="Aimed plain turn")

    def _turn(self) -> Blocks:
        scene, each = self.scene, self.chosen
        if self._doing == "Declare" and not scene.is_declaring:
            self._doing = "Attack"
        parts = {"Attack": self._attacking, "Defend": self._defending, "Other": self._other}
        options = {name: name for name in (*parts, *["Declare"] * scene.is_declaring)}
        doing = Choice("Action", options, self._doing, setter(self, "_doing"), "buttons")
        yield self._holders()
        if self._doing == "Declare":
            self._declare.follow_undo()
            yield Row([self._declare.fighter_choice("Declaring"), doing])
            yield Section("", self._declare.compose(), boxed=True, key="Declare")
            return
        yield Row(
            [
                self.fighter_choice("Acting"),
                doing,
                Toggle("GM allows it, for no AP", self._free, setter(self, "_free")),
            ]
        )
        can_cancel = not canceling.why_no_cancel(scene, each.id)
        if each.id != scene.up:
            yield can_cancel and self._canceling(each)
        elif buttons := list(self._declared_actions(each)):
            yield Row(buttons)
        try:
            part = list(parts[self._doing](each))
        except InputError as error:  # overruled numbers can add up to more than a roll takes
            part = [Note(f"This cannot be set up. {plain_message(error)}", "bad")]
        yield Section("", part, boxed=True, key=self._doing)
        yield each.id == scene.up and can_cancel and Fold("Cancel instead", self._canceling(each))

    def _holders(self) -> Content:
        """Return a button for each holder, who may step in at any moment."""
        waiting = [f for f in self.scene.fighters if f.is_holding and f.can_act]
        buttons = [
            self.button(f"{f.name} acts now", commands.EndHold(who=f.id), key=f"End hold {f.id}")
            for f in waiting
            if f.id != self.scene.up
        ]
        return bool(buttons) and Row(buttons)

    def _declared_actions(self, each: Combatant) -> Blocks:
        """Yield a button for each declared action that needs no dice and no further choice."""
        scene, numbers = self.scene, self.scene.book.round
        for step in dict.fromkeys(action.step for action in each.declared or ()):
            label = step.label(numbers)
            if step == costs.HOLD:
                yield self.button(label, commands.Hold(who=each.id), key="Declared hold")
            elif not actions.has_own_command(scene, step):
                yield self._act(f"As declared: {label}", each, step, primary=True)

    def _canceling(self, each: Combatant) -> Content:
        return self._cancel.by(each, self.attacking.foe_of(each))

    def _refusal(self, each: Combatant, step: Step) -> str:
        refusal = None if self._free else costs.action_refusal(self.scene, each.id, step)
        return refusal.text if refusal else ""

    def _attacking(self, each: Combatant) -> Blocks:
        yield from self.attacking.by(each, self._free)

    def _defending(self, each: Combatant) -> Blocks:
        book = self.scene.book
        refusal = self._refusal(each, costs.DODGE)
        title = f"Dodge ({book.round.cost('dodge')} AP)"
        dodge = commands.RollDodge(who=each.id, free=self._free)
        terms = self.scene.validator(each.id).combat_modifiers().dodge(()).terms
        called = total_box(lambda total: self.tracker.do(dodge.replace(called=total)), terms)
        cancels = not self._free and canceling.cancels_by_itself(self.scene, each.id, costs.DODGE)
        warning = f"This Dodge was not declared, so it cancels the rest of {each.name}'s round."
        rolling = [cancels and Note(warning, "warn"), Embed(self._dodge), called]
        yield Section(title, Note(refusal) if refusal else rolling, key="Dodge")
        refusal = "" if self._free else sharing_ab.why_no_stance(self.scene, each.id)
        stance = Note(refusal) if refusal else self._stance.by(each, self._free)
        yield Section("Fight defensively", stance)
        yield Text(
            "To Block, go to the attacker's attack, open More about this attack, and tick Foe "
            "blocks.",
            quiet=True,
        )

    def _other(self, each: Combatant) -> Blocks:
        numbers = self.scene.book.round
        options = {
            key: f"{action.name} ({action.ap} AP)"
            for key, action in numbers.actions.items()
            if not actions.has_own_command(self.scene, Step(action=key))
        } | OWN_KINDS
        step = self._step if self._step.action in options else new_step("simple", numbers)
        fields = Fields(step, setter(self, "_step"))
        can_ward = step.can_be_defensive(numbers)
        what = Choice(
            "What",
            options,
            step.action,
            lambda key: fields.on(new_step(key, numbers)),
            hint=action_note(step, numbers),
        )
        do_it = self._act("Do it", each, step, primary=True)
        yield Row([what, can_ward and fields("defensive"), not step.own and do_it])
        yield step.own and [own_action_form(fields, numbers), Row(do_it)]
        yield Row(self._recovering(each))
        yield self._aid.by(each, self._free)
        yield self._hold.by(each, self._free)

    def _recovering(self, each: Combatant) -> Blocks:
        numbers, validator = self.scene.book.round, self.scene.validator(each.id)
        for step in (step for row in each.active for step in validator.recoveries(row)):
            yield self._act(step.label(numbers), each, step)
        if picking := picking_up(validator):
            label = picking.label(numbers)
            refusal = self._refusal(each, picking)
            yield self.button(
                label, commands.PickUpWeapon(who=each.id, free=self._free), disabled=refusal
            )

    def _act(self, label: str, each: Combatant, step: Step, primary: bool = False) -> Content:
        refusal = self._refusal(each, step)
        command = commands.TakeAction(who=each.id, step=step, free=self._free)
        return self.button(label, command, disabled=refusal, primary=primary)
