"""Measures what house rules do to play, compared with the rules that they extend."""

from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from novus_widgets.core.fields import Bonus
from novus_widgets.core.value import Value
from novus_widgets.core.work import Work, in_turn
from novus_widgets.fight.forecast.gains import Gain
from novus_widgets.fight.forecast.workload import WithWorkload, Workload, total_work
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.policy import why_left_out
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.novus.ruleset.rules import HouseRules, Rules, rulebook

TRIAL_FIGHTS = 4000
TRIAL_SIDE = 2  # fighters a side: an ally to inspire, and another foe for a second attack


class Trial(Value):
    """The roller and the fighters that rules are tried out on."""

    bonus: Bonus = Field(default=5, title="Skill bonus")
    first: Fighter = Fighter(
        name="Duelist", attack_bonus=13, defense=19, base_damage=7, armor=4, ranks=7
    )
    second: Fighter = Fighter(
        name="Knight", attack_bonus=9, defense=18, base_damage=10, armor=8, ranks=5
    )


@lru_cache(maxsize=64)
def effect(trial: Trial, rules: Rules) -> dict[str, float]:
    """Return the figures of a roll at the base TN, the first fighter's attack, and the duel."""
    attack = Attack(attacker=trial.first, defender=trial.second, rules=rules)
    duel = Duel(first=trial.first, second=trial.second, rules=rules)
    roll = Check(bonus=trial.bonus, rules=rules).figures()
    return roll | {"mean_damage": attack.mean_damage, "duel_chance": duel.chance}


class BoonResult(NamedTuple):
    """How one boon does under one ruleset."""

    afforded: float  # the chance that an attack by the first fighter earns enough for it
    worth: Gain | None
    why_not: str = ""


class BoonChanges(WithWorkload):
    """What each boon that house rules change is worth, before and after."""

    trial: Trial
    rules: HouseRules

    @property
    def boons(self) -> list[Boon]:
        was = rulebook(self.rules.extends).boons
        return [each for each in rulebook(self.rules).boons.values() if each != was.get(each.id)]

    def _worth_questions(self) -> list[BoonWorth]:
        party, foes = (self.trial.first,) * TRIAL_SIDE, (self.trial.second,) * TRIAL_SIDE
        only = tuple(each.id for each in self.boons)
        battles = (
            Battle(party=party, foes=foes, fights=TRIAL_FIGHTS, rules=each)
            for each in (self.rules.extends, self.rules)
        )
        # Whether a boon helps is soon clear, but not whether its worth has changed.
        return [BoonWorth(battle=each, only=only, stops_early=False) for each in battles]

    def effects(self) -> dict[Boon, tuple[BoonResult, BoonResult]]:
        """Return each changed boon's results without the house rules and with them."""
        before, after = map(self._results, self._worth_questions())
        new = BoonResult(0.0, None, "does not exist")
        return {each: (before.get(each.id, new), after[each.id]) for each in self.boons}

    def _results(self, question: BoonWorth) -> dict[str, BoonResult]:
        trial, rules = self.trial, question.battle.rules
        earned = Attack(attacker=trial.first, defender=trial.second, rules=rules).boon_points
        rows = {boon.id: gain for boon, gain in question.worths.boons.items()}
        return {
            id: BoonResult(
                boon.enabled * earned.at_least(boon.cost), rows.get(id), why_left_out(boon)
            )
            for id, boon in rulebook(rules).boons.items()
        }

    @property
    def workload(self) -> Workload:
        return total_work(each.workload for each in self._worth_questions() if self.boons)

    def figures_work(self) -> Work[object]:
        return in_turn([each.figures_work() for each in self._worth_questions()])
