"""Combat worked out the slow way, from a boon table typed in apart from the package's."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

import icepool

from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules

ASH = novus.Fighter(
    name="Ash", attack_bonus=12, defense=18, base_damage=8, armor=6, strength_bonus=3, ranks=6
)
BRAM = novus.Fighter(
    name="Bram", attack_bonus=10, defense=20, base_damage=9, armor=4, strength_bonus=4, ranks=5
)

COSTS = {
    1: "adrenal-surge bleeder combat-shuffle daze-foe defensive-posture disarm-foe "
    "initiative-boost knock-prone rapid-reload skilled-attack strong-attack",
    2: "attack-boost inspiring-attack lightning-attack pierce-armor savage-attack severe-blow "
    "stunning-blow",
    3: "dire-blow dual-strike pierce-armor-2 stunning-blow-2",
    4: "mortal-blow pierce-armor-true",
    5: "death-strike",
}
COST = {boon: cost for cost, boons in COSTS.items() for boon in boons.split()}
MULTIPLIERS = {"severe-blow": 2, "dire-blow": 3, "mortal-blow": 4}
DX = ["adrenal-surge", "skilled-attack", "strong-attack", *MULTIPLIERS]
PIERCING = ["pierce-armor", "pierce-armor-2", "pierce-armor-true"]
STUNS = ["stunning-blow", "stunning-blow-2"]


def attack(**fields):
    return novus.Attack(**{"attacker": ASH, "defender": BRAM} | fields)


def house(**changes):
    """House rules, with `__` for a dot and, inside a boon's id, `_` for a hyphen."""
    paths = []
    for name, setting in changes.items():
        steps = name.split("__")
        if steps[0] == "boons":
            steps[1] = steps[1].replace("_", "-")
        paths.append((".".join(steps), setting))
    return HouseRules(changes=paths)


@cache
def dice():
    """The standard dice, as {total: chance}."""
    die = 2 @ icepool.d10.explode(depth=16)
    return {total: float(die.probability(total)) for total in die.outcomes()}


@cache
def reach(needed):
    return sum(chance for total, chance in dice().items() if total >= needed)


def one_of_each(*groups):
    for picks in product(*([None, *group] for group in groups)):
        yield tuple(filter(None, picks))


DAMAGE_SETS = list(one_of_each(DX, PIERCING, ["savage-attack"]))


def price(boons):
    return sum(COST[boon] for boon in boons)


def damages(fighter, armor, margin, boons, least=0):
    """The equally likely damage results of one hit."""
    base = fighter.base_damage
    additions = {
        "adrenal-surge": max(fighter.strength_bonus, 0),
        "skilled-attack": fighter.ranks,
        "strong-attack": base,
    }
    pierced = dict(zip(PIERCING, (armor // 2, armor // 4, 0), strict=True))
    fixed = (base + margin) * prod(MULTIPLIERS.get(boon, 1) for boon in boons)
    fixed += sum(additions.get(boon, 0) for boon in boons)
    fixed -= min(pierced.get(boon, armor) for boon in (*boons, None))
    return [max(fixed + die, least) for die in (range(1, 11) if "savage-attack" in boons else [0])]


@cache
def policy_damages(fighter, armor, margin, least=0):
    def rank(boons):
        dealt = damages(fighter, armor, margin, boons, least)
        return Fraction(sum(dealt), len(dealt)), -len(dealt), -price(boons)

    best = max((boons for boons in DAMAGE_SETS if price(boons) <= margin // 10), key=rank)
    return damages(fighter, armor, margin, best, least)


@cache
def damage_odds(fighter, armor, edge, least=0):
    """{damage: chance} under the damage policy, for a bonus `edge` above DEF."""
    odds = {}
    for total, chance in dice().items():
        dealt = policy_damages(fighter, armor, total + edge, least) if total + edge >= 0 else [0]
        for each in dealt:
            odds[each] = odds.get(each, 0) + chance / len(dealt)
    return odds


def subsets(items):
    return [each for size in range(len(items) + 1) for each in combinations(items, size)]
