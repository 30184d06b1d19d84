"""The party's chance to win a tracked fight from its present state."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.progress import Progress
from novus_widgets.core.question import Question
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.encounter.scene import THIS_ROUND, Combatant, Scene
from novus_widgets.novus.encounter.turn_order import remaining_turns
from novus_widgets.novus.forecast import cost
from novus_widgets.novus.forecast.estimates import Forecast, sample
from novus_widgets.novus.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS, Entrant, Lineup

FIGHTS = 10_000
LEAVES_OUT = (
    "The fallen stay down, and nobody heals, stops a bleeding or runs.",
    "Everyone makes one attack a round on a random foe, and spends Boon Points on damage alone.",
    "The prone stand up and the disarmed pick up their weapon, unless it broke. They attack if "
    "their AP allow.",
    "Dodges, points moved to DEF, declared or further attacks, a set initiative, and AP that are "
    "spent or owed are left out. So are distance, spells and reloading.",
    "All who are not of the party fight as one side.",
)
# The conditions that LEAVES_OUT names, with the values that switch them off.
_FORGOTTEN = {
    name: field.default
    for name, field in Conditions.model_fields.items()
    if name in (*THIS_ROUND, "owed", "unloaded")
}


class Prospects(Question):
    """Simulates a fight from its present hits and conditions, with the turns left in this round."""

    scene: Scene

    @property
    def party(self) -> list[Combatant]:
        return [each for each in self.scene.party if each.fighting]

    @property
    def foes(self) -> list[Combatant]:
        ours = {each.id for each in self.scene.party}
        return [each for each in self.scene.fighters if each.fighting and each.id not in ours]

    def _entrant(self, each: Combatant) -> Entrant:
        conditions = each.conditions_in(self.scene.round).replace(**_FORGOTTEN)
        is_ending_turn = each.attacked and each.turn in ("waiting", "extra")
        conditions = conditions.after_turn() if is_ending_turn else conditions
        return Entrant(each.sheet, max(each.hits, 1), conditions)

    def _lineup(self) -> Lineup:
        party, foes = self.party, self.foes
        numbers = {each.id: number for number, each in enumerate(party + foes)}
        waiting = tuple(
            numbers[each.id]
            for each, _ in remaining_turns(self.scene.fighters)
            if each.fighting and each.turn == "waiting" and not each.attacked
        )
        return Lineup(
            tuple(map(self._entrant, party)),
            tuple(map(self._entrant, foes)),
            self.scene.rules,
            min(FIGHTS, MOST_FIGHTS_TIMES_FIGHTERS // len(numbers)),
            to_come=None if self.scene.up is None else waiting,
        )

    def run(self, progress: Progress | None = None) -> Forecast:
        return sample(self._lineup(), progress).forecast

    @property
    def chance(self) -> float:
        """The chance that the party wins."""
        return self.run().chance

    @property
    def error_margin(self) -> float:
        return self.run().error_margin

    @property
    def is_costly(self) -> bool:
        return cost.seconds(self._lineup()) > 1

    def work_out(self, progress: Progress | None = None) -> None:
        self.run(progress)

    def describe(self) -> str:
        return f"From round {self.scene.round}: {len(self.party)} against {len(self.foes)}"

    def figures(self) -> dict[str, float]:
        return self.run().figures()

    def error_margins(self) -> dict[str, float]:
        return self.run().error_margins()


def why_no_prospects(scene: Scene) -> str:
    asked = Prospects(scene=scene)
    if len(scene.party) == len(scene.fighters):
        return "A forecast needs fighters on two sides."
    if not asked.party:
        return "None of the party is standing."
    return "" if asked.foes else "No foe is standing."


def prospects(scene: Scene) -> Prospects:
    """Return the question of who wins from here. Nothing is simulated until it is asked."""
    if why := why_no_prospects(scene):
        raise InputError(why)
    return Prospects(scene=scene)
