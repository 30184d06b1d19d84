"""The upgrades: the small steps by which one fighter can get better."""

from typing import Literal, NamedTuple, get_args

from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.any_fighter import AnyFighter, as_fighter
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.novus.combat.stats import with_ranks
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rulebook import Rulebook

UpgradeId = Literal["rank", "armor", "defense", "damage", "initiative", "hits"]
IDS: tuple[UpgradeId, ...] = get_args(UpgradeId)


class Upgrade(NamedTuple):
    """One step up: the field of a Fighter that it raises, by how much, and its word."""

    field: str
    amount: int
    noun: str

    @property
    def title(self) -> str:
        return f"+{self.amount} {self.noun}"


UPGRADES: dict[UpgradeId, Upgrade] = {
    "rank": Upgrade("ranks", 1, "rank"),
    "armor": Upgrade("armor", 1, "armor"),
    "defense": Upgrade("defense", 1, "DEF"),
    "damage": Upgrade("base_damage", 1, "damage"),
    "initiative": Upgrade("initiative", 1, "initiative"),
    "hits": Upgrade("hits", 5, "hits"),
}


def upgraded(book: Rulebook, given: AnyFighter, id: UpgradeId) -> Fighter:
    """Return a fighter's totals after one step, or unchanged if a number would pass its limit.

    A wounded fighter keeps the damage that they have taken.
    """
    fighter, (field, amount, _) = as_fighter(given), UPGRADES[id]
    changes = {field: fighter.at(field) + amount}
    if id == "hits" and fighter.hits_left is not None:
        changes["hits_left"] = fighter.hits_left + amount
    try:
        after = with_ranks(book, fighter, **changes) if id == "rank" else fighter.replace(**changes)
    except InputError:
        return fighter
    if id == "rank" and isinstance(given, FromStats) and given.melee_ranks > given.ranks:
        return after.replace(defense=fighter.defense)  # their DEF comes from another weapon's ranks
    return after
