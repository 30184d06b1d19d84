"""What the rules need to know of a fighter, and what is assumed where the sheet is silent."""

from typing import Any, Generic, NamedTuple, TypeVar

from novus_widgets.core.fields import BONUS
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.wording import capital, signed
from novus_widgets.novus.combat.boon import SAVE_NAMES, Stat
from novus_widgets.novus.combat.tables import Weapon
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import Fighter, Training, WeaponKind
from novus_widgets.novus.ruleset.rulebook import Rulebook

Fact = TypeVar("Fact")


class Known(NamedTuple, Generic[Fact]):
    """A fact about a fighter. `assumed` is a sentence for the user if it was not given."""

    value: Fact
    assumed: str = ""


def assumptions(*facts: Known[Any]) -> tuple[str, ...]:
    """Return the sentences of those facts that were assumed, without repeats."""
    return tuple(dict.fromkeys(fact.assumed for fact in facts if fact.assumed))


def _or_assume(
    fighter: Fighter, what: str, given: Fact | None, guess: Fact, why: str
) -> Known[Fact]:
    if given is not None:
        return Known(given)
    return Known(guess, f"{capital(fighter.name)}'s {what} is not given, so {why} is assumed.")


def stat_bonus(book: Rulebook, value: int) -> int:
    return (value - book.combat.average_stat) // book.combat.stat_step


def defense_from_ranks(book: Rulebook, melee_ranks: int) -> int:
    return melee_ranks // book.combat.ranks_per_defense


def weapon_kind(fighter: Fighter) -> Known[WeaponKind]:
    if fighter.weapon_kind is None and fighter.training == "unarmed":
        return Known("unarmed")
    guess: WeaponKind = "slashing"
    return _or_assume(fighter, "weapon", fighter.weapon_kind, guess, "a slashing melee weapon")


def training(fighter: Fighter) -> Known[Training]:
    guess: Training = "none"
    return _or_assume(fighter, "Combat Training", fighter.training, guess, "none")


def dexterity_bonus(fighter: Fighter) -> Known[int]:
    return _or_assume(fighter, "Dexterity bonus", fighter.dexterity_bonus, 0, "+0")


def weapon_stat_bonus(fighter: Fighter) -> Known[int]:
    guess = fighter.strength_bonus
    why = f"the Strength bonus of {signed(guess)}"
    return _or_assume(fighter, "stat bonus with the weapon", fighter.weapon_stat_bonus, guess, why)


def constitution(book: Rulebook, fighter: Fighter) -> Known[int]:
    guess = book.combat.average_stat
    return _or_assume(fighter, "Con value", fighter.constitution, guess, f"an average {guess}")


def save_bonus(book: Rulebook, fighter: Fighter, stat: Stat) -> Known[int]:
    """Return the Save bonus on the sheet, or else the one that the 1st edition derives."""
    bonus = {
        "strength": fighter.strength_bonus,
        "dexterity": dexterity_bonus(fighter).value,
        "constitution": stat_bonus(book, constitution(book, fighter).value),
    }[stat]
    guess = min(max(bonus + book.combat.save_bonus, BONUS.low), BONUS.high)
    return _or_assume(
        fighter, SAVE_NAMES[stat], getattr(fighter, f"{stat}_save"), guess, signed(guess)
    )


def dodge_bonus(book: Rulebook, fighter: Fighter) -> Known[int]:
    """Return the better of the Dex Save and Acrobatics."""
    save = save_bonus(book, fighter, "dexterity")
    if fighter.acrobatics is not None and fighter.acrobatics >= save.value:
        return Known(fighter.acrobatics)
    return save


def listed_weapon(book: Rulebook, fighter: Fighter) -> Weapon | None:
    """Return the fighter's row of the weapon table, or None if the sheet has another kind."""
    if not fighter.listed_weapon:
        return None
    found = book.weapons.get(match_known_name(fighter.listed_weapon, book.weapons))
    return found if found and fighter.weapon_kind in (None, found.weapon_kind) else None


def gains_from_ranks(book: Rulebook, fighter: Fighter, ranks: int) -> dict[str, int]:
    """Return what AB and DEF gain if the fighter's weapon ranks become `ranks`.

    Each rank is worth 1 AB. Ranks with a melee weapon add to DEF too.
    """
    defense = defense_from_ranks(book, ranks) - defense_from_ranks(book, fighter.ranks)
    is_melee = HANDLING[weapon_kind(fighter).value].melee
    return {"attack_bonus": ranks - fighter.ranks, "defense": defense if is_melee else 0}


def with_ranks(book: Rulebook, fighter: Fighter, ranks: int) -> Fighter:
    """Return the fighter with other weapon ranks, and the AB and DEF that go with them."""
    gains = gains_from_ranks(book, fighter, ranks)
    totals = {name: fighter.at(name) + gain for name, gain in gains.items()}
    return fighter.replace(ranks=ranks, **totals)


def wielding(book: Rulebook, fighter: Fighter, weapon: str) -> Fighter:
    """Return the fighter with the Base Damage and the kind of a weapon from the table."""
    row = book.weapons[weapon]
    base_damage = row.rating + weapon_stat_bonus(fighter).value
    return fighter.replace(
        base_damage=base_damage, weapon_kind=row.weapon_kind, listed_weapon=weapon
    )
