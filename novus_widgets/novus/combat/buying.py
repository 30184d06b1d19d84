"""Which Combat Boons an attack may buy, and the Saves that they force."""

from collections.abc import Sequence
from functools import lru_cache

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.wording import counted
from novus_widgets.novus.check import Save
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.boon import NEEDS, SAVE_NAMES, Boon
from novus_widgets.novus.combat.damage import suits
from novus_widgets.novus.combat.setup import AttackSetup
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules

HIGHEST_SAVE_TN = 10_000  # No dice reach even that.


def find_boons(book: Rulebook, ids: Sequence[str]) -> list[Boon]:
    """Return the boons with these ids, or raise an InputError for an unknown one."""
    if isinstance(ids, str):
        raise InputError(f"must be a list of boons, such as [{quoted(ids)}].", field="bought")
    for each in ids:
        if each not in book.boons:
            hint = did_you_mean(each, book.boons)
            raise InputError(f"there is no boon {quoted(each)}. {hint}", field="bought")
    return [book.boons[each] for each in ids]


def cost_of(boons: Sequence[Boon]) -> int:
    return sum(boon.cost for boon in boons)


def forbidden(boon: Boon, others: Sequence[Boon], attack: AttackSetup | None) -> str:
    """Return why a boon cannot be bought along with `others` at any price, or "" if it can."""
    if not boon.enabled:
        return "is not used under these rules"
    if attack and not suits(boon, attack.weapon):
        return f"needs {NEEDS[boon.needs]}"
    if not boon.repeatable and any(other.id == boon.id for other in others):
        return "can be bought only once"
    if rival := next((other for other in others if boon.clashes_with(other)), None):
        return f"cannot be combined with {rival.title}"
    if attack and boon.effect == "second-attack":
        if attack.follow_up is not None:
            return "cannot be bought by a second attack"
        if not (attack.melee or attack.loaded or any(o.effect == "reload" for o in others)):
            return "needs a loaded weapon" + (": reload first" if attack.weapon == "bow" else "")
    return ""


def check_purchase(
    boons: Sequence[Boon],
    points: int,
    attack: AttackSetup | None,
    settled: Sequence[Boon] | None = None,
) -> None:
    """Raise an InputError if these boons cannot be bought together with `points`.

    `settled` is given for a head shot's purchase after the damage, and has what was bought before.
    """
    for index, boon in enumerate(boons):
        if settled is not None and not boon.mind:
            text = (
                f"{boon.title} does not cloud the mind, so a head shot's extra points cannot buy "
                "it."
            )
            raise InputError(text, field="bought", rule="called-shot-head")
        if why := forbidden(boon, [*(settled or ()), *boons[:index], *boons[index + 1 :]], attack):
            raise InputError(f"{boon.title} {why}.", field="bought", rule="combat-boons")
    if cost_of(boons) > points:
        text = f"these cost {counted(cost_of(boons), 'Boon Point')}, with only {points} to spend."
        raise InputError(text, field="bought", rule="boon-points")


def save_tn(book: Rulebook, boon: Boon, earned: int) -> int:
    return book.rolls.save_tn + boon.save_step * earned


def forced_save(attack: AttackSetup, boon: Boon, earned: int) -> Save | None:
    """Return the Save that the foe makes against a boon, or None if it allows none."""
    if boon.save == "none":
        return None
    bonus = stats.save_bonus(attack.book, attack.defender, boon.save).value
    tn = min(save_tn(attack.book, boon, earned), HIGHEST_SAVE_TN)
    return _save(SAVE_NAMES[boon.save], bonus, tn, attack.rules)


@lru_cache(maxsize=1024)
def _save(name: str, bonus: int, tn: int, rules: Rules) -> Save:
    return Save(name=name, bonus=bonus, tn=tn, rules=rules)


def save_chance(attack: AttackSetup, boon: Boon, earned: int) -> float:
    """Return the chance that the foe makes its Save against a boon."""
    save = forced_save(attack, boon, earned)
    return save.chance if save else 0.0
