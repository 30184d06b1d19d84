"""A rulebook: every number and table of one ruleset, put together from the data files."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.loading import read_data
from novus_widgets.core.modifiers import Modifier
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.numbers import CombatNumbers
from novus_widgets.novus.combat.sets import Boons
from novus_widgets.novus.combat.tables import Armor, Buyable, Snag, Weapon
from novus_widgets.novus.round.numbers import RoundNumbers
from novus_widgets.novus.ruleset.house_rows import Modified, NamedModifier, ProseCard
from novus_widgets.novus.ruleset.numbers import DiceNumbers, HelpNumbers, RollNumbers

GAME = "novus_widgets.novus"


class Rulebook(Value):
    """Every number and table of one ruleset."""

    title: str
    dice: DiceNumbers
    rolls: RollNumbers
    help: HelpNumbers
    combat: CombatNumbers
    round: RoundNumbers
    boons: Boons
    skill_boons: dict[str, Buyable]
    snags: dict[str, Snag]
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    modifiers: dict[str, NamedModifier]
    cards: dict[str, ProseCard]

    def modifiers_for(self, what: Modified) -> list[Modifier]:
        """Return the named modifiers that a form offers for this kind of roll."""
        return [each.modifier for each in self.modifiers.values() if each.is_for(what)]

    # One is built for each ruleset, so identity makes a cheap cache key.
    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


@cache
def _standard_tables() -> dict[str, Any]:
    files = ("combat", "round", "boons", "skill_boons", "snags", "weapons", "armor")
    parts = {name: read_data(GAME, f"{name}.toml") for name in files}
    return read_data(GAME, "standard.toml") | parts | {"modifiers": {}, "cards": {}}


def assembled(changes: Mapping[str, Any], base: Rulebook | None = None) -> Rulebook:
    """Build a rulebook from the standard tables and `changes`, which are keyed by dotted path.

    Tables that no change touches are shared with `base`.
    """
    touched = {path.partition(".")[0] for path in changes}
    tables = {
        name: deepcopy(table) if base is None or name in touched else getattr(base, name)
        for name, table in _standard_tables().items()
    }
    for path, setting in changes.items():
        *sections, key = path.split(".")
        table = tables
        for section in sections:
            table = table.setdefault(section, {})
            if not isinstance(table, dict):
                raise InputError(f"{section} is a single setting, not a table.", field=path)
        if isinstance(table.get(key), dict):
            raise InputError("is a table of settings, not a single one.", field=path)
        table[key] = setting
    for name, snag in tables["snags"].items():
        # A reworded snag may no longer do what the standard one does.
        if f"snags.{name}.text" in changes and f"snags.{name}.effect" not in changes:
            snag["effect"] = "note"
    tables["boons"] = {
        name: boon | {"id": name} if isinstance(boon, dict) else boon
        for name, boon in tables["boons"].items()
    }
    return Rulebook(**tables)
