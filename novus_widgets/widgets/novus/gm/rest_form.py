"""The parts of the Prepare tab for First Aid and rest."""

from functools import partial

from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.core.wording import listed, percent, signed
from novus_widgets.novus.encounter import commands, events, rest
from novus_widgets.novus.encounter.events import Care
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.roster.party_roll import bonus_for
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Command, Number, Toggle, setter
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.turn import first_aid
from novus_widgets.widgets.panel import Embed

RANKS = Whole(1, 100)
TASKS: dict[Care, str] = {"rest": "Tend {} before the rest"}
TASKS.update(first_aid.TASKS.items())


class RestForm(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._nights = 1
        self._awake: set[str] = set()
        self._ranks: dict[str, int | None] = {}  # by the healer's name
        self._task: tuple[int, Care] | None = None
        self._rests_again_after: object = None  # the step of the last rest
        self._tray = self.tray("Roll First Aid", lambda: self._command)

    def fight_replaced(self) -> None:
        self.who = self._task = None
        self._awake.clear()
        self._tray.clear()

    @property
    def _last_step(self) -> object:
        return self.tracker.fight.document.value

    def resting(self, members: list[Combatant]) -> Blocks:
        """Yield the button for a rest. Right after one, it takes another tap to get it back."""
        book = self.scene.book
        has_rested = any(isinstance(e, events.Rested) for e in self.tracker.fight.present.events)
        hurt = [each for each in members if each.health != "dead" and each.hits < each.sheet.hits]
        if not hurt:
            yield Text("Nobody has hits to regain.", quiet=True)
            return
        if has_rested and self._rests_again_after is not self._last_step:
            again = partial(setattr, self, "_rests_again_after", self._last_step)
            yield Row([Note("The party has rested.", "good"), Button("Another rest…", again)])
            return
        able = [each for each in hurt if not rest.why_no_rest(each)]
        sleepers = [each for each in able if each.name not in self._awake]
        assumed = [each.name for each in sleepers if rest.nightly_hits(book, each).assumed]
        if assumed:
            yield Text(f"No Con is given for {listed(assumed)}, so +0 is assumed.", quiet=True)

        def sleep() -> None:
            self.tracker.do(commands.Rest(fighters=[f.id for f in sleepers], nights=self._nights))
            self._nights = 1

        button = Button(
            "Rest", sleep, disabled="" if sleepers else "Nobody who can rest is ticked."
        )
        nights = Number("Nights", self._nights, setter(self, "_nights"), commands.NIGHTS)
        yield Row([nights, About(len(self.tracker.fight.steps), button)])

    def sleeper(self, each: Combatant) -> Content:
        """Return the tick box for whether a member rests, with what that would heal."""
        if each.health == "dead" or each.hits >= each.sheet.hits:
            return None

        def toggle(_: bool) -> None:
            self._awake ^= {each.name}

        why, gain = rest.why_no_rest(each), rest.hits_from_rest(self.scene.book, each, self._nights)
        label = "nothing" if why else f"{signed(gain)} for {each.name}"
        is_on = not why and each.name not in self._awake
        return Toggle(label, is_on, toggle, disabled=why, key=f"Rests {each.name}")

    def tending(self, members: list[Combatant]) -> Blocks:
        """Yield the form for one roll of First Aid."""
        needs = {(each.id, care): each for each in members for care in rest.care_needed(each)}
        healers = {each.id: each for each in members if each.fighting}
        if not (needs and healers):
            text = "Nobody is standing." if needs else "Nobody needs it, or can have it again yet."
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
                yield Note("A success adds the healer's ranks, and a sheet has only the bonus.")
                return
        self._command: commands.GiveCare = commands.GiveCare(
            who=healer.id, patient=patient.id, care=care, ranks=ranks
        )
        check = rest.care_check(self.scene, healer, patient, care)
        odds = f"{percent(check.chance)} to succeed: {check.describe()}."
        if bonus_for(healer.sheet, "First Aid") is None:
            result = "which raises the TN" if check.unskilled else "so +0 is assumed"
            odds += f" No First Aid is on {healer.name}'s sheet, {result}."
        called = Command("Or a called-out total", self._call, "Total", is_number=True)
        subject = (task, healer.id, len(self.tracker.fight.steps))
        yield [Text(odds), About(subject, [Section("", Embed(self._tray)), Row(called)])]

    def _call(self, total: str) -> None:
        self.tracker.do(self._command.replace(called=BONUS.parse(total, "Total")))
        self._tray.clear()


def _skill(each: Combatant) -> tuple[bool, int]:
    bonus = bonus_for(each.sheet, "First Aid")
    return bonus is not None, bonus or 0
