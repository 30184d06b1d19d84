"""The party's chance to win a tracked Nord fight from its present state."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import listed
from novus_widgets.fight.forecast.estimates import Forecast
from novus_widgets.fight.forecast.prospects import AnyProspects
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import actions
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.encounter.turns import is_over
from novus_widgets.nord.forecast.left_out import left_out, model_warnings
from novus_widgets.nord.forecast.lineup import Entrant, Lineup, TurnsAhead
from novus_widgets.nord.forecast.sides import points_left
from novus_widgets.nord.forecast.simulator import SIMULATOR
from novus_widgets.nord.plain_turn import WHOLE_TURN, Target
from novus_widgets.nord.tables import TURN

MOST_ROUNDS_COUNTED = 20  # a condition with more rounds to go lasts the whole fight


class Prospects(AnyProspects):
    """Simulates a fight from its present wounds and conditions, in its order of initiative."""

    simulator = SIMULATOR

    scene: Scene

    @property
    def party(self) -> list[Combatant]:
        return [each for each in self.scene.party if each.is_standing]

    @property
    def foes(self) -> list[Combatant]:
        return [each for each in self.scene.fighters if each.side != "party" and each.is_standing]

    @property
    def why_not(self) -> str:
        lacking = [each.name for each in self.party + self.foes if each.sheet.hit_points is None]
        needs = f"A forecast needs the hit points of {listed(lacking)}." if lacking else ""
        return super().why_not or needs

    def warnings_with(self, forecast: Forecast) -> tuple[str, ...]:
        return (*forecast.warnings, *model_warnings(self.left_out, self.lineup()))

    @property
    def left_out(self) -> dict[str, tuple[str, ...]]:
        return left_out([each.sheet for each in self.party + self.foes])

    @property
    def _is_surprise_round(self) -> bool:
        scene = self.scene
        if scene.up is not None:
            return scene.is_surprise_round
        return len({each.surprised for each in scene.fighters if each.fighting}) > 1

    def _sheets(self, each: Combatant, first_round: int) -> tuple[Character, ...]:
        """Return a creature's sheet on each of its turns, until its conditions stop changing."""
        scene, now = self.scene, self.scene.character(each.id)
        fighters = {other.id: other for other in scene.fighters}
        effects = [effect for effect in each.effects if effect.name in CONDITIONS]
        last_end = max((effect.until or 0 for effect in effects), default=0)
        last_round = min(max(last_end, first_round) + 1, first_round + MOST_ROUNDS_COUNTED)
        sheets = []
        for round in range(first_round, last_round + 1):
            lasting = [e.name for e in effects if not is_over(e, round, each, fighters)]
            is_grappling = round == first_round and (each.is_held or each.holds is not None)
            held = ["grappled"] * is_grappling
            sheets.append(now.replace(conditions=[*lasting, *held, *each.vitals.conditions]))
        return tuple(sheets)

    def _entrant(self, each: Combatant) -> Entrant:
        scene, who, is_surprise_round = self.scene, each.id, self._is_surprise_round
        is_up = scene.up == who
        left = actions.actions_left(scene, who)
        sits_out = not left if is_up else each.is_done or (each.surprised and is_surprise_round)
        turns = TurnsAhead(self._sheets(each, scene.round + sits_out))
        if is_up and left:
            made = actions.turn_so_far(scene, who).attacks
            turns = turns._replace(actions=left, attacks_made=made, stance_taken=each.stance)
        elif not sits_out:
            budget = TURN["surprise_actions"] if is_surprise_round else WHOLE_TURN
            turns = turns._replace(actions=budget)
        is_denied = each.has_run or not scene.has_started
        target = Target.of(scene.character(who), total(scene.ac_changes(who)), is_denied)
        hits, bleed = points_left(each.vitals), each.wounds.bleed
        return Entrant(turns, hits, target, sits_out, bleed, each.has_begun)

    def lineup(self) -> Lineup:
        scene, party, foes = self.scene, self.party, self.foes
        numbers = {each.id: number for number, each in enumerate(party + foes)}
        order = tuple(numbers[each.id] for each in scene.in_order if each.id in numbers)
        return Lineup(
            tuple(map(self._entrant, party)),
            tuple(map(self._entrant, foes)),
            self.fights,
            targets=scene.targets,
            order=None if scene.up is None else order,
        )


def prospects(scene: Scene) -> Prospects:
    """Return the question of who wins from here. Nothing is simulated until it is asked."""
    if why := (asked := Prospects(scene=scene)).why_not:
        raise InputError(why)
    return asked
