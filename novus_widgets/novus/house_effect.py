"""What house rules do to play, beside the rules that they extend."""

from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import Field

from novus_widgets.core.fields import Bonus
from novus_widgets.core.value import Value
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.house import settings
from novus_widgets.novus.outlook.duel import Duel
from novus_widgets.novus.rules import HouseRules, Rules, rulebook


class Change(NamedTuple):
    """A setting by its key in the file. `was` is None in a row that the house rules add."""

    key: str
    was: Any
    now: Any


class Trial(Value):
    """The roller and the fighters that rules are tried out on."""

    bonus: Bonus = Field(default=5, title="Skill bonus")
    first: Fighter = Fighter(
        name="Duelist", attack_bonus=13, defense=19, base_damage=7, armor=4, ranks=7
    )
    second: Fighter = Fighter(
        name="Knight", attack_bonus=9, defense=18, base_damage=10, armor=8, ranks=5
    )


@lru_cache(maxsize=32)
def changes(rules: HouseRules) -> tuple[Change, ...]:
    """The settings that really differ from those of the rules extended."""
    was, now = settings(rulebook(rules.extends)), settings(rulebook(rules))
    every = (Change(key, was.get(key), now[key]) for key, _ in rules.changes if key in now)
    return tuple(change for change in every if change.was != change.now)


def changed(rules: HouseRules, key: str, setting: object) -> HouseRules:
    """The rules with one more change. Setting it back to what it was takes the change out."""
    kept = {path: each for path, each in rules.changes if path != key}
    if settings(rulebook(rules.extends)).get(key) != setting:
        kept[key] = setting  # type: ignore[assignment]
    return rules.replace(changes=sorted(kept.items()))


@lru_cache(maxsize=64)
def effect(trial: Trial, rules: Rules) -> dict[str, float]:
    """A roll at the ruleset's own base TN, an attack by the first fighter, and their duel."""
    attack = Attack(attacker=trial.first, defender=trial.second, rules=rules)
    duel = Duel(first=trial.first, second=trial.second, rules=rules)
    roll = Check(bonus=trial.bonus, rules=rules).figures()
    return roll | {"mean_damage": attack.damage.mean, "duel_chance": duel.chance}
