"""The best way to share an Attack Bonus among several attacks on one foe."""

from math import inf
from typing import Annotated, Any

from novus_widgets.core.errors import InputError, without_types
from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.core.work import finish
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.damage import drop_chance
from novus_widgets.novus.combat.multiple import MOST_ATTACKS, MultipleAttacks
from novus_widgets.novus.tactics.attack_table import AttackTable
from novus_widgets.novus.tactics.search import CELLS, EXACT_UP_TO, SplitGoal, Splitter

EFFORT = 6e7  # about a third of a second
FINE_UP_TO = 2000  # hits


class SplitArguments(Value):
    attacks: Annotated[int, Whole(1, MOST_ATTACKS)]
    goal: SplitGoal


class Split(Value):
    """The shares that serve a goal best. Unless `exact`, they are only the best found."""

    bonuses: tuple[int, ...]
    goal: SplitGoal
    exact: bool
    question: Attack | MultipleAttacks  # these very attacks, to roll or to explore

    @property
    def value(self) -> float:
        """The mean damage, the mean number of blows that land, or the chance to drop the foe."""
        asked = self.question
        if self.goal == "hits":
            return asked.chance if isinstance(asked, Attack) else asked.mean_hits
        if self.goal == "damage":
            return asked.mean_damage
        # No Dodge ties the blows together, so each need be counted only as far as the foe's hits.
        blows = (asked,) if isinstance(asked, Attack) else asked.each
        hits = blows[0].defender.hits_to_drop
        return drop_chance((each.damage_up_to(hits) for each in blows), hits)


@without_types
def best_split(
    attacker: AnyFighter,
    defender: AnyFighter,
    attacks: int = 2,
    goal: SplitGoal = "damage",
    **situation: Any,
) -> Split:
    """Share the pool of `attacks` attacks for the most damage, the most blows or a drop.

    `situation` takes the other arguments of `Attack`, such as `rules`, `called_shot` or `fast`.
    """
    attacks = SplitArguments(attacks=attacks, goal=goal).attacks
    attack = Attack(attacker=attacker, defender=defender, **situation)
    if attacks == 1:
        pool = attack.own.pool(1, fast=attack.fast)
        return Split(bonuses=(pool,), goal=goal, exact=True, question=attack)
    for field in ("foe_dodges", "foe_blocks"):
        if getattr(attack, field):
            text = (
                "cannot be used when finding the best split. If the foe has already rolled a "
                "Dodge, give its DEF bonus under defense_modifiers."
            )
            raise InputError(text, field=field)
    multiple = MultipleAttacks(attack=attack, attacks=attacks)
    if attack.attacker.martial_training:
        return Split(bonuses=multiple.bonuses, goal=goal, exact=True, question=multiple)

    small = attack.skill <= EXACT_UP_TO
    cells = None if small or attack.defender.hits_to_drop <= FINE_UP_TO else CELLS
    table = AttackTable(attack.replace(share=0), 0, multiple.pool, cells)
    search = Splitter(table, goal).best(attacks, multiple.pool, inf if small else EFFORT)
    shares, exact = finish(search)
    return Split(bonuses=shares, goal=goal, exact=exact, question=multiple.replace(shares=shares))
