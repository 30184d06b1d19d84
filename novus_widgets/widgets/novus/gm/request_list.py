"""The part of the Rolls tab that shows who passed, who failed and who is still to roll."""

from functools import partial

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import BONUS
from novus_widgets.core.wording import listed, signed
from novus_widgets.novus.encounter.checks import requested_check, usual_tn
from novus_widgets.novus.encounter.commands import AnswerRequest, CloseRequest, HurtThoseWhoFailed
from novus_widgets.novus.encounter.scene import Combatant, RollRequest
from novus_widgets.views.blocks import Note, Row, Section, Table, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Command
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_play import total_hint
from novus_widgets.widgets.novus.gm.tab import Tab
from novus_widgets.widgets.transaction import plain_message


class RequestList(Tab):
    def reminder(self) -> Blocks:
        """Yield a line for each request that still waits."""
        for request in self.scene.requests:
            if request.waiting:
                names = self._names(request.waiting)
                yield Note(f"Waiting for {names} to roll {request.skill}. See Rolls.")

    def compose(self) -> Blocks:
        for request in reversed(self.scene.requests):
            tn = usual_tn(self.scene, request.skill) if request.tn is None else request.tn
            modifier = f" at {signed(request.modifier)}" if request.modifier else ""
            title = f"{request.skill}{modifier} against TN {tn}"
            # A later request can get the number of one that was closed.
            content = About(title, self._request(request))
            yield Section(title, content, boxed=True, key=f"Request {request.number}")

    def _names(self, ids: tuple[int, ...]) -> str:
        return listed([self.scene[who].name for who in ids])

    def _request(self, request: RollRequest) -> Blocks:
        asked = {*request.waiting, *request.passed, *request.failed}
        rows = [[f.name, self._result(request, f)] for f in self.scene.fighters if f.id in asked]
        yield Table([], rows, stacks=True)
        hint = (
            "This withdraws the request from anyone who has not rolled." if request.waiting else ""
        )
        close = self.button("Close", CloseRequest(request=request.number), hint=hint)
        yield Row([bool(request.failed or request.waiting) and self._failed_box(request), close])

    def _result(self, request: RollRequest, each: Combatant) -> Content:
        if each.id in request.passed:
            return "✓ Passed"
        if each.id in request.failed:
            had = [text for who, text in request.applied if who == each.id]
            return f"✕ Failed, and got: {'; '.join(had)}" if had else "✕ Failed"
        try:
            hint = total_hint(requested_check(self.scene, each.id, request).terms)
        except InputError as error:  # overruled numbers can add up to more than a roll takes
            return Text(f"This cannot be rolled. {plain_message(error)}")
        answer, label = AnswerRequest(who=each.id, request=request.number), "Called-out total"

        def call_out(text: str) -> None:
            self.tracker.do(answer.replace(called=BONUS.parse(text, label)))

        total = Command(label, call_out, "Total", is_number=True, hint=hint)
        roll = self.button("Roll for them", answer, name=f"Roll for {each.name}")
        return Section("", Row([Text("Still to roll"), roll, total]), key=each.name)

    def _failed_box(self, request: RollRequest) -> Command:
        if request.untouched:
            hint = f"This works like a Hurt box. It goes to {self._names(request.untouched)}."
        elif request.failed:
            hint = "This works like a Hurt box. Nobody gets the same entry twice."
        else:
            hint = "Nobody has failed yet."
        hurt = partial(self._hurt, request.number)
        return Command("For those who failed", hurt, "Such as 7", hint=hint)

    def _hurt(self, number: int, text: str) -> None:
        self.tracker.do(HurtThoseWhoFailed(request=number, text=text))
