"""The totals that the rules work out from a fighter's other numbers."""

from collections import Counter

from novus_widgets.novus.combat import stats
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rulebook import Rulebook


def brought_along(book: Rulebook, before: Fighter, after: Fighter) -> dict[str, int]:
    """Return how much each total would change by, given that `before` was edited into `after`.

    A number that was unknown before or after counts as unchanged, since nothing says by how much
    it changed. So does a total that is unknown.
    """
    gains = Counter(stats.gains_from_ranks(book, before, after.ranks))
    gains.update(strength_save=after.strength_bonus - before.strength_bonus)
    if (before.weapon_stat_bonus is None) == (after.weapon_stat_bonus is None):
        stat = stats.weapon_stat_bonus(after).value - stats.weapon_stat_bonus(before).value
        gains.update(attack_bonus=stat, base_damage=stat)
    if before.dexterity_bonus is not None and after.dexterity_bonus is not None:
        gains.update(dexterity_save=after.dexterity_bonus - before.dexterity_bonus)
    if before.constitution is not None and after.constitution is not None:
        was, now = before.constitution, after.constitution
        save = stats.stat_bonus(book, now) - stats.stat_bonus(book, was)
        gains.update(hits=now - was, constitution_save=save)
    return {name: gain for name, gain in gains.items() if gain and after.at(name) is not None}
