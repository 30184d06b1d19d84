"""The tracker's Turn tab: surprise, initiative, and what a fighter does."""

from functools import partial

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import signed
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import (
    actions,
    canceling,
    commands,
    costs,
    plain_turns,
    round_start,
    sharing_ab,
    turns,
)
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.roster.fighters import sides, stem_of
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import OWN_KINDS, Step
from novus_widgets.novus.round.surprise import MOST_GROUPS
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Number, Toggle, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_play import total_box
from novus_widgets.widgets.novus.gm.attack_tab import AttackTab
from novus_widgets.widgets.novus.gm.declare_tab import DeclareTab
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.step_form import new_step, own_action_form
from novus_widgets.widgets.novus.turn.choices import CancelForm, HoldForm, StanceForm
from novus_widgets.widgets.novus.turn.first_aid import FirstAidForm
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.transaction import plain_message


class TurnTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._ambushers: set[str] = set()
        self._counts: dict[int, int] = {}  # those that players have called out
        self.attacking, self._aid = AttackTab(tracker), FirstAidForm(tracker)
        self._declare = DeclareTab(tracker)
        self._initiative = self.tray(
            "Roll initiative", lambda: commands.StartRound(called=self._counts)
        )
        self._surprise = self.tray(
            "Roll for surprise", lambda: commands.RollSurprise(ambushers=sorted(self._ambushers))
        )
        self._dodge = self.tray(
            "Roll a Dodge", lambda: commands.RollDodge(who=self.chosen.id, free=self._free)
        )
        self._step = Step(action="move")
        self._plays = 0

    def fight_replaced(self) -> None:
        self._counts.clear()
        self._ambushers.clear()
        self.attacking.fight_replaced()

    def play_moved_on(self) -> None:
        self._plays += 1
        self._declare.play_moved_on()
        self._clear()

    def _clear(self) -> None:
        self.who, self._doing, self._free = None, "Attack", False
        if self.scene.up is not None:
            self._counts.clear()
        self._hold, self._cancel = HoldForm(self.tracker), CancelForm(self.tracker)
        self._stance = StanceForm(self.tracker)
        self._aid.clear()
        self.attacking.play_moved_on()
        self._dodge.clear()
        for tray in (self._initiative, self._surprise):  # a wound meanwhile takes no dice away
            tray.load(tray.dice if tray.is_unfinished else ())

    def choose(self, who: int) -> None:
        doing = self._doing
        self._clear()
        self.who, self._doing = who, doing

    def compose(self) -> Content:
        if attack := self.scene.attack:
            return Section("", self.attacking.under_way(attack), key="Attack")
        if not any(each.fighting for each in self.scene.fighters):
            return Note("Nobody is fighting. Add or heal a fighter, or start a new fight.")
        # Whatever is rolled or pressed here is meant for the fight as the last action left it.
        return About(self._plays, self._opening() if self.scene.up is None else self._turn())

    def _opening(self) -> Blocks:
        yield Section("", Embed(self._initiative), key="Initiative")
        yield Fold("Counts that players call out", self._called_counts())
        groups = sides(each.sheet for each in self.scene.fighters)
        if self.scene.round == 1 and 2 <= len(groups) <= MOST_GROUPS:
            yield Fold("Is anyone surprised?", [*map(self._group, groups), Embed(self._surprise)])

    def _called_counts(self) -> Blocks:
        def call(who: int, count: int | None) -> None:
            self._counts.pop(who, None) if count is None else self._counts.update({who: count})
            self._initiative.load(self._initiative.dice)

        yield Row(
            Number(
                each.name,
                self._counts.get(each.id),
                partial(call, each.id),
                optional=True,
                key=f"Count {each.id}",
            )
            for each in self.scene.party
            if each.fighting
        )
        yield Text(
            "Give the whole count, modifiers included. The rest are rolled here.", quiet=True
        )

    def _group(self, side: str) -> Content:
        def toggle(_: bool) -> None:
            self._ambushers ^= {side}

        best = round_start.best_perception(self.scene, side)
        hint = "No Perception given: +0" if best is None else f"Best Perception {signed(best)}"
        return Toggle(
            f"{side_name(side)} in ambush",
            side in self._ambushers,
            toggle,
            hint=hint,
            key=f"Side {side}",
        )

    def turn_buttons(self) -> Blocks:
        if self.scene.up is None:
            return
        up = self.scene[self.scene.up]
        yield from self._plain_turns(up)
        is_spent = up.attacked and (up.turn == "waiting" or not up.shares)
        refusal = "" if self._free else turns.why_no_end(self.scene)
        label = f"End {up.name}'s turn"
        yield self.button(
            label,
            commands.EndTurn(who=up.id, free=self._free),
            key="End",
            primary=is_spent,
            disabled=refusal,
        )

    def _plain_turns(self, up: Combatant) -> Blocks:
        """Yield the Plain turn buttons. Only the GM's fighters get them: players choose."""
        if up in self.scene.party or not plain_turns.has_plain_turn(self.scene, up.id):
            return
        shown, group = self.attacking.foe_of(up), plain_turns.group_of(self.scene, up.id)
        wanted = shown.id if shown else None
        foe = plain_turns.plain_target(self.scene, up.id, wanted)
        command = commands.PlainTurn(foe=wanted if foe is None else foe)
        label = "Plain turn" if foe is None else f"Plain turn: attack {self.scene[foe].name}"
        yield self.button(label, command, key="Plain turn", primary=True)
        if len(group) > 1:
            label = f"The same for {stem_of(up.name)} × {len(group)}"
            yield self.button(label, command.replace(whole_group=True), key="Whole group")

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
            label = f"{step.title(numbers)} ({step.cost(numbers)} AP)"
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
            "To Block, tick Foe blocks under the attacker's More about this attack.", quiet=True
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
        can_ward = step.replace(defensive=True).cancel_choice(numbers) == "defensive-spell"
        what = Choice("What", options, step.action, lambda key: fields.on(new_step(key, numbers)))
        do_it = self._act("Do it", each, step, primary=True)
        yield Row([what, can_ward and fields("defensive"), not step.own and do_it])
        yield step.own and [own_action_form(fields, numbers), Row(do_it)]
        yield Row(self._recovering(each))
        yield self._aid.by(each, self._free)
        yield self._hold.by(each, self._free)

    def _recovering(self, each: Combatant) -> Blocks:
        numbers, validator = self.scene.book.round, self.scene.validator(each.id)
        for step in (step for row in each.active for step in validator.recoveries(row)):
            yield self._act(f"{step.title(numbers)} ({step.cost(numbers)} AP)", each, step)
        if picking := picking_up(validator):
            label = f"{picking.name} ({picking.cost(numbers)} AP)"
            refusal = self._refusal(each, picking)
            yield self.button(
                label, commands.PickUpWeapon(who=each.id, free=self._free), disabled=refusal
            )

    def _act(self, label: str, each: Combatant, step: Step, primary: bool = False) -> Content:
        refusal = self._refusal(each, step)
        command = commands.TakeAction(who=each.id, step=step, free=self._free)
        return self.button(label, command, disabled=refusal, primary=primary)
