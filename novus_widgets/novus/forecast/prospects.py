"""The party's chance to win a tracked fight from its present state."""

from novus_widgets.core.errors import InputError
from novus_widgets.fight.forecast.prospects import AnyProspects
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.encounter.scene import THIS_ROUND, Combatant, Scene
from novus_widgets.novus.encounter.turn_order import remaining_turns
from novus_widgets.novus.forecast.lineup import Entrant, Lineup
from novus_widgets.novus.forecast.simulator import SIMULATOR

MOST_OWED = 1000
LEAVES_OUT = (
    "Fighters who have fallen stay down. Nobody heals, stops any bleeding or runs.",
    "Everyone takes plain turns: one attack a round at most, with Boon Points spent on damage.",
    "Prone fighters stand up, disarmed fighters pick up their weapon unless it broke, and archers "
    "reload. They then attack if they have enough AP left.",
    "Dodges, AB moved to DEF, declared targets, further attacks and a set initiative are left out. "
    "So are distance and spells.",
    "Everyone outside the party fights as one side.",
)
# The conditions that LEAVES_OUT names, with the values that switch them off.
_FORGOTTEN = {
    name: field.default for name, field in Conditions.model_fields.items() if name in THIS_ROUND
}


class Prospects(AnyProspects):
    """Simulates a fight from its present hits and conditions, with the turns left in this round."""

    simulator = SIMULATOR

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
        if self.scene.up is None or _is_to_come(each):
            # A simulated turn starts with a whole round's AP, less what is owed.
            spent = self.scene.book.round.budget(each.hasted) - each.ap - each.shares_ap
            conditions = conditions.replace(owed=min(each.owed + max(spent, 0), MOST_OWED))
        return Entrant(each.sheet, max(each.hits, 1), conditions)

    def lineup(self) -> Lineup:
        party, foes = self.party, self.foes
        numbers = {each.id: number for number, each in enumerate(party + foes)}
        waiting = tuple(
            numbers[each.id]
            for each, _ in remaining_turns(self.scene.fighters)
            if each.fighting and _is_to_come(each)
        )
        return Lineup(
            tuple(map(self._entrant, party)),
            tuple(map(self._entrant, foes)),
            self.scene.rules,
            self.fights,
            targets=self.scene.targets,
            to_come=None if self.scene.up is None else waiting,
        )


def _is_to_come(each: Combatant) -> bool:
    """Return whether a fighter has yet to attack in the round that is under way."""
    return each.count is not None and each.turn == "waiting" and not each.attacked


def prospects(scene: Scene) -> Prospects:
    """Return the question of who wins from here. Nothing is simulated until it is asked."""
    if why := (asked := Prospects(scene=scene)).why_not:
        raise InputError(why)
    return asked
