"""Makes a player's character from a row of the roster."""

from novus_widgets.core.wording import label
from novus_widgets.novus.combat.stats import listed_weapon
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import TOTALS, Character, NamedBonus
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.roster.party_roll import SAVES, bonuses, members
from novus_widgets.novus.ruleset.rules import Rules, rulebook

WITH_THE_WEAPON = (
    "attack_bonus", "base_damage", "strength_bonus", "ranks", "weapon_kind", "listed_weapon",
    "training", "dexterity_bonus", "weapon_stat_bonus", "ambidextrous",
)  # fmt: skip
WEAPON_NAMES = {
    **dict.fromkeys(("slashing", "piercing", "bashing"), "Melee"),
    **dict.fromkeys(("natural", "natural-edged"), "Natural weapon"),
}


def character_of(row: Fighter, rules: Rules) -> Character:
    """Return a row as a character, without the roster's extra columns, which are the GM's own."""
    row = row.replace(notes=())
    skills = [(name, bonus) for name, bonus in bonuses(row).items() if name not in SAVES]
    armed = Fighter(name=_weapon(row, rules), **{name: row.at(name) for name in WITH_THE_WEAPON})
    return Character(
        name=row.name,
        skills=tuple(
            NamedBonus(name=name, bonus=bonus, dodges=name.casefold() == "acrobatics")
            for name, bonus in skills
        ),
        saves=tuple(_save(row, title, rules) for title in SAVES),
        attacks=(armed,),
        rules=rules,
        **{name: row.at(name) for name in TOTALS},
    )


def saved_character_of(row: Fighter, rules: Rules) -> SavedCharacter:
    """Return a row as a character who has lost the hits that the row says."""
    saved = SavedCharacter(sheet=character_of(row, rules))
    if row.hits_left is None:
        return saved
    from novus_widgets.novus.player.state import Wounds  # it loads the rules of combat

    return saved.replace(play=Wounds(damage=row.hits - row.hits_left).as_state())


def _save(row: Fighter, title: str, rules: Rules) -> NamedBonus:
    [member] = members([row], title, rules)
    stat = title.removesuffix(" Save")
    name = f"{stat} (assumed)" if member.bonus is None else stat
    return NamedBonus(name=name, bonus=member.adds, dodges=SAVES[title] == "dexterity_save")


def _weapon(row: Fighter, rules: Rules) -> str:
    if listed := listed_weapon(rulebook(rules), row):
        return listed.name
    kind = row.weapon_kind or "weapon"
    return WEAPON_NAMES.get(kind, label(kind))
