"""The form in which First Aid is given."""

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import percent
from novus_widgets.novus.encounter import costs, first_aid
from novus_widgets.novus.encounter.commands import GiveFirstAid
from novus_widgets.novus.encounter.events import Aid
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Number, setter
from novus_widgets.widgets.fight.form import Form, Sender
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Embed

TASKS: dict[Aid, str] = {"bleeding": "Stop {}'s bleeding", "stabilize": "Stabilize {}"}


class FirstAidForm(Form[Scene]):
    def __init__(self, sender: Sender[Scene]) -> None:
        super().__init__(sender)
        self._tray = self.tray("Roll First Aid", lambda: self._command)
        self._ap = 0  # the last price
        self.clear()

    def clear(self) -> None:
        self._task: tuple[int, Aid] | None = None
        self._tray.clear()

    def by(self, each: Combatant, free: bool = False) -> Content:
        """Return the form, or nothing if nobody needs First Aid."""
        needy = sorted(self.scene.fighters, key=lambda f: not (f is each or f.is_ally_of(each)))
        tasks = {
            (patient.id, aid): TASKS[aid].format(patient.name)
            for patient in needy
            for aid in first_aid.aid_needed(patient)
        }
        return bool(tasks) and Section("First Aid", self._form(each, tasks, free))

    def _form(self, each: Combatant, tasks: dict[tuple[int, Aid], str], free: bool) -> Blocks:
        task = self._task if self._task in tasks else next(iter(tasks))
        prices = Whole(*self.scene.book.round.own_costs("complex"))
        ap = min(max(self._ap, prices.low), prices.high)
        self._command: GiveFirstAid = GiveFirstAid(
            who=each.id, patient=task[0], aid=task[1], ap=ap, free=free
        )
        choice = Choice("Task", tasks, task, setter(self, "_task"), by_label=True)
        yield Row([choice, Number("AP that it takes", ap, setter(self, "_ap"), prices)])
        if not free and (
            refusal := costs.action_refusal(self.scene, each.id, first_aid.aid_step(ap))
        ):
            yield Note(refusal.text)
            return
        check = first_aid.aid_check(self.scene, each.id, *task, ap)
        odds = f"{percent(check.chance)} to succeed: {check.describe()}."
        if check.unskilled:
            odds += f" {each.name}'s sheet has no First Aid, which raises the TN."
        yield Text(odds)
        yield About(task, Embed(self._tray))
