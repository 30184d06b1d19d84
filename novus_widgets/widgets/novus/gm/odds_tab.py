"""The tracker's Odds tab: the party's chance from here, and advice for whoever is up."""

from collections.abc import Callable

from novus_widgets.fight.targets import Targets
from novus_widgets.novus.encounter.commands import ChangeTargets
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.forecast.prospects import prospects
from novus_widgets.novus.tactics.advisor import RoundGoal
from novus_widgets.novus.tactics.in_a_fight import advice, why_no_advice
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.fight.odds import report_on_request, who_wins
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.advisor import GOAL_LABELS
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker


class OddsTab(Tab):
    """Works out an answer only on request, and clears it when the fight moves on."""

    def __init__(
        self, tracker: Tracker, target_of: Callable[[Combatant], Combatant | None]
    ) -> None:
        super().__init__(tracker)
        self._target_of = target_of
        self._forecast = CostlyWork("The party's chance", "Simulating")
        self._advice = CostlyWork("Advise", "Working it out")
        self._goal: RoundGoal = "win"
        self._foe: int | None = None

    def play_moved_on(self) -> None:
        self._foe = None

    def others_acted(self, before: Scene) -> None:
        if before.up != self.scene.up:
            self._foe = None

    def compose(self) -> Blocks:
        if self.scene.attack is not None:
            yield Note("An attack is under way. Finish it under Turn, or take it back.")
            return
        chance = report_on_request(self._forecast, lambda: prospects(self.scene))
        yield who_wins(chance, self.scene.targets, self._aim)
        advising = About(self.scene.up, self._advising())
        yield Section("What should whoever is up do?", advising, boxed=True, key="Advice")

    def _aim(self, targets: Targets) -> None:
        self.tracker.do(ChangeTargets(targets=targets))

    def _advising(self) -> Blocks:
        scene = self.scene
        if (why := why_no_advice(scene)) or scene.up is None:
            yield Note(why)
            return
        each, foes = scene[scene.up], names_of(scene.standing_foes(scene.up))
        target = self._target_of(each)
        foe = next(who for who in (self._foe, target and target.id, *foes) if who in foes)
        assert isinstance(foe, int)
        against = Choice(f"{each.name} against", foes, foe, setter(self, "_foe"), key="Against")
        yield Row([against, Choice("Goal", GOAL_LABELS, self._goal, setter(self, "_goal"))])
        if len(scene.fighters) > 2:
            yield Text(
                "The advice considers only these two, as if nobody else attacked.", quiet=True
            )
        if each.declared is not None:
            text = f"{each.name} has already declared a plan, which the advice ignores."
            yield Note(text, "warn")
        if scene[foe].shares:
            yield Note(f"The attacks that {scene[foe].name} has declared are left out.", "warn")
        yield report_on_request(self._advice, lambda: advice(scene, foe, self._goal))
