"""How far an Attack Bonus can be divided: between attack and defense, and among attacks."""

from novus_widgets.core.wording import signed
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.stats import Known
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rulebook import Rulebook


def defense_limit(book: Rulebook, fighter: Fighter) -> Known[int]:
    """Return the most that a fighter can move from AB to DEF."""
    kind, training = stats.weapon_kind(fighter).value, stats.training(fighter)
    whole = max(fighter.attack_bonus, 0)
    if not HANDLING[kind].melee:
        return Known(0)
    if kind == "unarmed":
        if fighter.ranks and training.value != "unarmed":  # a mere brawler has no ranks
            return Known(whole, f"{fighter.name}'s ranks are assumed to be in an Unarmed skill.")
        return Known(whole if training.value == "unarmed" else 0)
    if training.value == "combat-training-2":
        return Known(whole)
    if training.value == "combat-training-1":
        return Known(whole // 2)
    stat = stats.weapon_stat_bonus(fighter)
    most = min(max(stat.value + book.combat.untrained_defense, 0), whole)
    return Known(most, " ".join(stats.assumptions(training, stat)))


def defense_gain(book: Rulebook, fighter: Fighter, moved: int, foe_armed: bool) -> int:
    """Return the DEF that `moved` points of AB give against one foe."""
    bare = stats.weapon_kind(fighter).value == "unarmed" and not fighter.bracers
    return moved // book.combat.unarmed_defense_rate if bare and foe_armed else moved


def most_attacks(book: Rulebook, skill: int) -> int:
    """Return how many melee attacks a total skill bonus allows."""
    return 1 + max(skill, 0) // book.combat.points_per_attack


def why_no_pool(pool: int) -> str:
    text = f"the pool of AB to share comes to {signed(pool)}, and may not be below 0."
    return f"{text} Make fewer attacks, or take fewer penalties." if pool < 0 else ""
