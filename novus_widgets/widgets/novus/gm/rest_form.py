"""The parts of the Prepare tab for First Aid and rest."""

from collections.abc import Sequence
from functools import partial

from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.core.wording import listed, percent
from novus_widgets.novus.encounter import commands, rest
from novus_widgets.novus.encounter.events import Care
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.party_roll import bonus_for
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Command, Number, setter
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.fight.next_fight import NextFight
from novus_widgets.widgets.fight.rest_form import RestForm
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.turn import first_aid
from novus_widgets.widgets.panel import Embed

RANKS = Whole(1, 100)
TASKS: dict[Care, str] = {"rest": "Tend {} before the rest"}
TASKS.update(first_aid.TASKS.items())


class NovusRestForm(RestForm[Scene, Combatant]):
    after_the_fight = "Rest and First Aid come after it."

    def __init__(self, next_fight: NextFight[Scene, Combatant, Fighter]) -> None:
        super().__init__(next_fight)
        self._ranks: dict[str, int | None] = {}  # by the healer's name
        self._task: tuple[int, Care] | None = None
        self._tray = self.tray("Roll First Aid", lambda: self._command)

    def fight_replaced(self) -> None:
        super().fight_replaced()
        self.who = self._task = None
        self._tray.clear()

    def needs_rest(self, each: Combatant) -> bool:
        return each.health != "dead" and each.hits < each.sheet.hits

    def why_no_rest(self, each: Combatant) -> str:
        return rest.why_no_rest(each)

    def gain(self, each: Combatant, nights: int) -> int:
        return rest.hits_from_rest(self.scene.book, each, nights)

    def remarks(self, sleepers: Sequence[Combatant]) -> Content:
        names = [each.name for each in sleepers if rest.nightly_hits(self.scene.book, each).assumed]
        text = f"No Con is given for {listed(names)}, so +0 is assumed." if names else ""
        return text and Text(text, quiet=True)

    def care(self, members: Sequence[Combatant]) -> Content:
        return Fold("First Aid", self._tending(members))

    def _tending(self, members: Sequence[Combatant]) -> Blocks:
        """Yield the form for one roll of First Aid."""
        needs = {(each.id, care): each for each in members for care in rest.care_needed(each)}
        healers = {each.id: each for each in members if each.fighting}
        if not (needs and healers):
            text = (
                "Nobody is standing."
                if needs
                else "Nobody needs First Aid that they can still get."
            )
            yield Text(text, quiet=True)
            return
        urgent = min(needs, key=lambda task: ("stabilize", "bleeding", "rest").index(task[1]))
        task = self._task if self._task in needs else urgent
        healer = healers.get(self.who or 0) or max(healers.values(), key=_skill)
        tasks = {key: TASKS[key[1]].format(each.name) for key, each in needs.items()}
        who = Choice("Healer", names_of(healers.values()), healer.id, self.choose)
        yield Row([Choice("Task", tasks, task, setter(self, "_task")), who])
        patient, care, ranks = needs[task], task[1], self._ranks.get(healer.name)
        if care == "rest":
            label, enter = f"{healer.name}'s ranks in First Aid", self._ranks.__setitem__
            box = Number(label, ranks, partial(enter, healer.name), RANKS, True, key="Ranks")
            yield Row(About(healer.name, box))
            if ranks is None:
                yield Note(
                    "Type the healer's ranks, which the sheet does not list. A success heals one "
                    "more hit for each rank."
                )
                return
        self._command: commands.GiveCare = commands.GiveCare(
            who=healer.id, patient=patient.id, care=care, ranks=ranks
        )
        check = rest.care_check(self.scene, healer, patient, care)
        odds = f"{percent(check.chance)} to succeed: {check.describe()}."
        if bonus_for(healer.sheet, "First Aid") is None:
            result = "which raises the TN" if check.unskilled else "so +0 is assumed"
            odds += f" {healer.name}'s sheet has no First Aid, {result}."
        called = Command("Or a called-out total", self._call, "Total", is_number=True)
        subject = (task, healer.id, len(self.tracker.fight.steps))
        yield [Text(odds), About(subject, [Section("", Embed(self._tray)), Row(called)])]

    def _call(self, total: str) -> None:
        self.tracker.do(self._command.replace(called=BONUS.parse(total, "Total")))
        self._tray.clear()


def _skill(each: Combatant) -> tuple[bool, int]:
    bonus = bonus_for(each.sheet, "First Aid")
    return bonus is not None, bonus or 0
