"""What a seated player is told above every tab: whose turn it is, and the rolls asked of them."""

from novus_widgets.core.wording import signed
from novus_widgets.novus.encounter import turns
from novus_widgets.novus.encounter.attacks import why_wait
from novus_widgets.novus.encounter.checks import requested_check
from novus_widgets.novus.encounter.commands import AnswerRequest, EndHold, EndTurn, RollInitiative
from novus_widgets.novus.encounter.declarations import why_no_declaration
from novus_widgets.novus.encounter.scene import RollRequest, Scene
from novus_widgets.views.blocks import Answer, Row, Section, Text
from novus_widgets.views.novus.table import next_up, up_text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fight.form import Form
from novus_widgets.widgets.live_page import About, Reusable
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.panel import Embed


class Prompts(Form[Scene]):
    def __init__(self, seat: NovusSeat) -> None:
        super().__init__(seat)
        self._seat = seat
        self._trays: dict[object, DiceTray] = {}  # by what each is for, while that is asked

    def compose(self) -> Blocks:
        scene, me = self.scene, self._seat.me
        wanted: dict[object, DiceTray] = {}
        yield self._turn(wanted)
        for request in scene.requests:
            if me.id in request.waiting:
                yield self._request(request, wanted)
        self._trays = wanted

    def _tray(
        self,
        subject: object,
        label: str,
        command: AnswerRequest | RollInitiative,
        wanted: dict[object, DiceTray],
    ) -> Content:
        """Return the dice for a command. They are kept while the same roll is asked for."""
        key = (subject, command)
        tray = wanted[key] = self._trays.get(key) or self.tray(label, lambda: command)
        tray.label = label
        return Reusable(
            f"Dice for {subject}", (tray, label, self._seat.me), About(key, Embed(tray))
        )

    def _turn(self, wanted: dict[object, DiceTray]) -> Content:
        scene, me = self.scene, self._seat.me
        if not scene.has_started:
            return Section("", Text("No fight yet.", quiet=True), key="Waiting")
        if scene.up == me.id:
            return Section("", self._your_turn(), key="Your turn")
        if scene.up is None and me.fighting and me.count is None:
            roll = self._tray(scene.round, "Roll initiative", RollInitiative(who=me.id), wanted)
            return Section("", [Answer(f"Round {scene.round}"), roll], key="Initiative")
        if not me.fighting:
            told = Answer(f"You are {me.health}", f"{up_text(scene)}.", "bad")
            return Section("", told, key="Down")
        can_declare = me.declared is None and not why_no_declaration(scene, me.id)
        declare = can_declare and Text("You can declare now, under Turn.", quiet=True)
        holding = me.is_holding and me.can_act and not scene.attack
        act_now = holding and self.button("Act now", EndHold(who=me.id))
        then = next_up(self._seat.view)
        if scene.up is not None and then and then.id == me.id:
            told = Answer("You are next", f"{up_text(scene)}.", "warn")
            return Section("", [Row([told, act_now]), declare], key="You are next")
        waiting = Text(f"Round {scene.round}. {up_text(scene)}.")
        return Section("", [Row([waiting, act_now]), declare], key="Waiting")

    def _your_turn(self) -> Blocks:
        scene, me = self.scene, self._seat.me
        refusal = why_wait(scene) or turns.why_no_end(scene)
        is_spent = me.attacked and (me.turn == "waiting" or not me.shares)
        end = self.button("End my turn", EndTurn(who=me.id), primary=is_spent, disabled=refusal)
        yield Row([Answer("Your turn", tone="good"), About((scene.round, me.turn), end)])
        yield me.turn == "extra" and Text("The round is ending, and further attacks come now.")
        yield scene.is_declaring and Text("Your first action closes declaring for everyone.")

    def _request(self, request: RollRequest, wanted: dict[object, DiceTray]) -> Content:
        me = self._seat.me
        bonus = signed(requested_check(self.scene, me.id, request).total_bonus)
        answer = AnswerRequest(who=me.id, request=request.number)
        roll = self._tray(request.skill, f"Roll {request.skill} {bonus}", answer, wanted)
        content = [Text("The GM asks you for a roll."), roll]
        return Section("", content, key="Asked", id=f"Asked {request.skill}")
