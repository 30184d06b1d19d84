"""The example builds, monsters and opponents of data/builds.toml, by level or size."""

from functools import cache
from typing import Any, NamedTuple

from novus_widgets.core.loading import read_data
from novus_widgets.nord.character import Character
from novus_widgets.nord.magic import MagicAttack
from novus_widgets.nord.maneuver import Maneuver
from novus_widgets.nord.tables import GAME

_DATA = read_data(GAME, "builds.toml")
EVERYONE: dict[str, Any] = _DATA["everyone"]
FIGHTERS: dict[str, dict[str, Any]] = _DATA["fighters"]
MONSTERS: dict[str, dict[str, Any]] = _DATA["monsters"]


class Level(NamedTuple):
    """What the builds and their opponent have at one level."""

    main_score: int
    to_hit: int
    to_damage: int
    spell_level: int
    target_ac: int
    target_save: int
    target_strength: int


LEVELS = {
    level: Level(*row)
    for level, row in enumerate(zip(*map(_DATA["levels"].get, Level._fields), strict=True), 1)
}


@cache
def fighter(build: str, level: int) -> Character:
    row, now = FIGHTERS[build], LEVELS[level]
    weapon = row["weapon"] | {"bonus": now.to_hit}
    if now.to_damage:
        weapon["dice"] += f"+{now.to_damage}"
    if level >= EVERYONE["improved_critical_from"]:
        weapon["threat"] = row["improved_threat"]
    sheet = row["sheet"] | {row["main"]: now.main_score}
    return Character(bab=level, weapon=weapon, **sheet)


@cache
def monster(size: str, has_claws: bool) -> Character:
    """Return the monster of a size, which has a bite and perhaps two claws."""
    row = MONSTERS[size]
    natural = {
        "grip": "natural" if has_claws else "sole-natural",
        "finesse": row.get("finesse", False),
    }
    return Character(
        size=size,
        **{name: row[name] for name in ("bab", "strength", "dexterity")},
        weapon={"name": "Bite", "dice": row["bite"], **natural},
        other_weapons=[{"name": "Claw", "dice": row["claw"], "count": 2, **natural}] * has_claws,
    )


@cache
def spell(level: int) -> MagicAttack:
    """Return a wizard's highest spell, cast on the opponent of the same level."""
    now = LEVELS[level]
    return MagicAttack(
        spell_level=now.spell_level,
        save=now.target_save,
        damage_dice=f"{level}d{EVERYONE['spell_die']}",
    ).using(Character(intelligence=now.main_score))


@cache
def maneuver(level: int) -> Maneuver:
    """Return the Strength fighter's maneuver on the opponent of the same level."""
    target = Character(
        bab=level, strength=LEVELS[level].target_strength, dexterity=EVERYONE["target_dexterity"]
    )
    return Maneuver(
        maneuver=EVERYONE["maneuver"], attacker=fighter("strength-fighter", level), target=target
    )
