"""The party's chance to win a tracked fight from its present state."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import listed
from novus_widgets.fight.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS
from novus_widgets.fight.forecast.simulated import Simulated
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import actions, turns
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.forecast.lineup import Entrant, Lineup, TurnsAhead
from novus_widgets.nord.forecast.sides import points_left
from novus_widgets.nord.forecast.simulator import SIMULATOR
from novus_widgets.nord.plain_turn import WHOLE_TURN, Target
from novus_widgets.nord.tables import TURN

FIGHTS = 10_000
MOST_TURNS_AHEAD = 20  # a condition that lasts longer is taken to last the whole fight


class Prospects(Simulated):
    """Simulates a fight from its present hit points, conditions and order of turns."""

    simulator = SIMULATOR

    scene: Scene

    def standing(self, side: str) -> list[Combatant]:
        return [each for each in self.scene.fighters if each.side == side and each.is_standing]

    @property
    def _is_ambush(self) -> bool:
        """Whether the round that is under way, or the first, is a surprise round."""
        scene = self.scene
        if scene.up is not None:
            return scene.is_surprise_round
        return len({each.surprised for each in scene.fighters if each.fighting}) > 1

    def _sheets(self, each: Combatant, first_round: int) -> tuple[Character, ...]:
        """Return a fighter's sheet on each coming turn, until their conditions stop changing."""
        scene = self.scene
        fighters = {other.id: other for other in scene.fighters}
        last = max((effect.until or 0 for effect in each.effects), default=0) + 1
        sheets = []
        for round in range(
            first_round, min(max(last, first_round) + 1, first_round + MOST_TURNS_AHEAD)
        ):
            left = [x for x in each.effects if not turns.is_over(x, round, each, fighters)]
            then = each.replace(effects=left, flat_footed=False)
            sheets.append(each.sheet.replace(conditions=then.conditions, options=scene.options))
        return tuple(sheets)

    def _entrant(self, each: Combatant) -> Entrant:
        scene, who = self.scene, each.id
        sits_out = (each.is_done and not each.is_delaying) or (each.surprised and self._is_ambush)
        ahead = TurnsAhead(
            self._sheets(each, scene.round + sits_out),
            actions=TURN["surprise_actions"] if self._is_ambush and not sits_out else WHOLE_TURN,
        )
        if scene.up == who:
            made = actions.turn_so_far(scene, who).attacks
            ahead = ahead._replace(actions=actions.actions_left(scene, who), attacks_made=made)
        is_denied = each.has_run or scene.up is None
        target = Target.of(scene.character(who), total(scene.ac_changes(who)), is_denied)
        return Entrant(ahead, points_left(each.vitals), target, sits_out, each.wounds.bleed)

    def lineup(self) -> Lineup:
        scene, party, foes = self.scene, self.standing("party"), self.standing("foes")
        numbers = {each.id: number for number, each in enumerate(party + foes)}
        order = tuple(numbers[each.id] for each in scene.in_order if each.id in numbers)
        return Lineup(
            tuple(map(self._entrant, party)),
            tuple(map(self._entrant, foes)),
            min(FIGHTS, MOST_FIGHTS_TIMES_FIGHTERS // len(numbers)),
            targets=scene.targets,
            order=None if scene.up is None else order,
        )

    def describe(self) -> str:
        party, foes = (len(self.standing(side)) for side in ("party", "foes"))
        return f"From round {self.scene.round}: {party} against {foes}"


def prospects(scene: Scene) -> Prospects:
    """Return the question of who wins from here. Nothing is simulated until it is asked."""
    asked = Prospects(scene=scene)
    if scene.attack:
        raise InputError("An attack is waiting for a reaction. Finish it under Turn.")
    if not asked.standing("party"):
        raise InputError("None of the party is standing.")
    if not asked.standing("foes"):
        raise InputError("No foe is standing.")
    if lacking := [f.name for f in scene.fighters if f.is_standing and not f.sheet.hit_points]:
        raise InputError(f"A forecast needs the hit points of {listed(lacking)}.")
    return asked
