"""What a seated player can do in a round besides attacking: declare, defend, move, cancel, hold."""

from functools import partial

from novus_widgets.core.wording import percent, signed
from novus_widgets.novus.encounter import canceling, costs, declarations, sharing_ab
from novus_widgets.novus.encounter.attacks import why_wait
from novus_widgets.novus.encounter.commands import Declare, RollDodge, TakeAction
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.turn_order import declaring
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.novus.plan_text import plan_left
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.form import Form
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.player.action_list import ActionList, recoveries
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.novus.turn.choices import CancelForm, HoldForm, StanceForm
from novus_widgets.widgets.novus.turn.first_aid import FirstAidForm
from novus_widgets.widgets.novus.turn.plan import plan_form
from novus_widgets.widgets.panel import Embed

TOO_LATE = "Someone has already acted in this round, so it was too late to declare your new plan."
OFF_TURN = (
    "If you do something before your turn that you did not declare, you give up the rest of your "
    "round."
)


class RoundForm(Form[Scene]):
    """Holds a player's entries for one round. The next round gets a new one."""

    def __init__(self, seat: NovusSeat) -> None:
        super().__init__(seat)
        self._seat, self.number = seat, seat.scene.round
        self._plan: Declare | None = None  # once it is edited, and until it is declared
        self._actions = ActionList()
        self._hold, self._stance = HoldForm(seat), StanceForm(seat)
        self._cancel, self._aid = CancelForm(seat), FirstAidForm(seat)
        self._dodge = self.tray("Dodge", lambda: RollDodge(who=seat.me.id), self._forget_dodge)

    def _forget_dodge(self) -> None:
        self._dodge.clear()

    def _refusal(self, step: Step) -> str:
        refusal = costs.action_refusal(self.scene, self._seat.me.id, step)
        return why_wait(self.scene) or (refusal.text if refusal else "")

    def _take(self, step: Step) -> None:
        self.sender.do(TakeAction(who=self._seat.me.id, step=step))

    def recoveries(self) -> Content:
        """Return a button for each action that would now end a condition, such as loading."""
        scene = self.scene
        steps = (s for s in recoveries(scene.validator(self._seat.me.id)) if not self._refusal(s))
        buttons = [Button(s.label(scene.book.round), partial(self._take, s)) for s in steps]
        return bool(buttons) and Section("", About(scene.round, Row(buttons)), key="Recover")

    def dodge(self) -> Blocks:
        """Yield the Dodge's button, with a warning if a Dodge now would be a cancel."""
        scene, me = self.scene, self._seat.me
        dodge = scene.validator(me.id).combat_modifiers().dodge()
        cost = scene.book.round.cost("dodge")
        label = f"Dodge: roll at {signed(dodge.total_bonus)} · {percent(dodge.chance)} ({cost} AP)"
        has_dodged = "" if me.dodge is None else "You have dodged, and that lasts the whole round."
        if why := has_dodged or self._refusal(costs.DODGE):
            yield Row(Button(label, lambda: None, disabled=why, key="Dodge"))
            return
        cancels = canceling.cancels_by_itself(scene, me.id, costs.DODGE)
        self._dodge.label, self._dodge.is_primary = label, False
        # A tap that was meant as a plain Dodge must not become a cancel on its way.
        yield About((scene.round, cancels), Embed(self._dodge, "Dodge"))
        if cancels:
            yield Text("A Dodge now cancels the rest of your round.", quiet=True)
        elif declarations.matching(scene, me.id, costs.DODGE):
            yield Note("You declared a Dodge. Roll it before you are attacked.", "warn")

    def compose(self, target: Combatant | None) -> Blocks:
        scene, me = self.scene, self._seat.me
        if scene.up is None:
            yield Text("You can act once the round has begun.", quiet=True)
            return
        if not declarations.why_no_declaration(scene, me.id):
            title = f"Declared: {plan}" if (plan := plan_left(scene, me)) else "Declare your round"
            fold = Fold(title, self._declaring(me), key="Declare")
            yield Section("", fold, boxed=True, key="Declaring")
        elif self._plan and not scene.is_declaring and me.turn == "waiting":
            yield Note(TOO_LATE, "warn")
        is_off_turn = scene.up != me.id
        yield is_off_turn and not canceling.why_no_cancel(scene, me.id) and Text(OFF_TURN)
        actions = self._actions.compose(scene, me.id, self._refusal, self._take)
        yield About((scene.round, is_off_turn), actions, buttons_only=True)
        yield Section("", self.dodge(), key="Defend")
        yield About(scene.round, Chips(self._folds(me, target)))

    def _folds(self, me: Combatant, target: Combatant | None) -> Blocks:
        scene = self.scene
        why_not = sharing_ab.why_no_stance(scene, me.id)
        yield Fold("Fight defensively", Note(why_not) if why_not else self._stance.by(me))
        yield Fold("Hold", self._hold.by(me) or Note("You have no turn left to hold."))
        yield Fold("Cancel", self._canceling(me, target))
        yield (aid := self._aid.by(me)) and Fold("First Aid", aid)

    def _canceling(self, me: Combatant, target: Combatant | None) -> Blocks:
        scene, numbers = self.scene, self.scene.book.round
        yield Text(
            "If you cancel, you give up the rest of your round and take one action right now. A "
            f"melee attack then has your AB divided by {numbers.cancel_divisor}, and most other "
            f"rolls take {signed(numbers.cancel_penalty)}."
        )
        if me.cancel_at is not None and me.turn == "waiting" and not me.has_acted:
            yield Note("You have canceled. Take your one action: attack under Me, or act above.")
        else:
            why_not = canceling.why_no_cancel(scene, me.id)
            yield Note(why_not) if why_not else self._cancel.by(me, target)

    def _declaring(self, me: Combatant) -> Content:
        scene = self.scene
        plan = self._plan or Declare(who=me.id, actions=me.declared or ())
        present = {each.id for each in scene.fighters}
        actions = [a.replace(foes=[id for id in a.foes if id in present]) for a in plan.actions]
        plan = plan.replace(actions=actions)
        order = ", ".join(each.name for each in declaring(scene.fighters))
        fields = Fields(plan, setter(self, "_plan"))
        return [
            Text(f"The lowest initiative declares first: {order}.", quiet=True),
            plan_form(scene, fields, "Declare it", partial(self._declare, plan)),
        ]

    def _declare(self, plan: Declare) -> None:
        self.sender.do(plan)
        self._plan = None
