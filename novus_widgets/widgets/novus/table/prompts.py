"""What a seated Novus player is told above every tab."""

from novus_widgets.core.wording import signed
from novus_widgets.novus.encounter import turns
from novus_widgets.novus.encounter.attacks import why_wait
from novus_widgets.novus.encounter.checks import requested_check
from novus_widgets.novus.encounter.commands import AnswerRequest, EndHold, EndTurn, RollInitiative
from novus_widgets.novus.encounter.declarations import why_no_declaration
from novus_widgets.novus.encounter.scene import RollRequest, Scene
from novus_widgets.views.blocks import Answer, Row, Section, Text
from novus_widgets.views.novus.table import TABLE_VIEWS
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fight.prompts import Prompts
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.table.seat import NovusSeat


class NovusPrompts(Prompts[Scene, NovusSeat]):
    views = TABLE_VIEWS

    def initiative_roll(self) -> RollInitiative | None:
        me = self.seat.me
        is_due = self.scene.up is None and me.fighting and me.count is None
        return RollInitiative(who=me.id) if is_due else None

    def while_waiting(self) -> tuple[Content, Content]:
        scene, me = self.scene, self.seat.me
        can_declare = me.declared is None and not why_no_declaration(scene, me.id)
        declare = can_declare and Text("You can declare now, under Turn.", quiet=True)
        holding = me.is_holding and me.can_act and not scene.attack
        return holding and self.button("Act now", EndHold(who=me.id)), declare

    def your_turn(self) -> Blocks:
        scene, me = self.scene, self.seat.me
        refusal = why_wait(scene) or turns.why_no_end(scene)
        is_spent = me.attacked and (me.turn == "waiting" or not me.shares)
        end = self.button("End my turn", EndTurn(who=me.id), primary=is_spent, disabled=refusal)
        yield Row([Answer("Your turn", tone="good"), About((scene.round, me.turn), end)])
        yield me.turn == "extra" and Text("The round is ending, and further attacks come now.")
        yield scene.is_declaring and Text("Once you act, nobody can declare any more.")

    def asked(self) -> Content:
        me = self.seat.me
        return [self._request(each) for each in self.scene.requests if me.id in each.waiting]

    def _request(self, request: RollRequest) -> Content:
        me = self.seat.me
        bonus = signed(requested_check(self.scene, me.id, request).total_bonus)
        answer = AnswerRequest(who=me.id, request=request.number)
        roll = self.dice_for(request.skill, f"Roll {request.skill} {bonus}", answer)
        content = [Text("The GM asks you for a roll."), roll]
        return Section("", content, key="Asked", id=f"Asked {request.skill}")
