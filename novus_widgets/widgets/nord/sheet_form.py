"""The controls for a Nord character's numbers, on the sheet and in the GM's tracker."""

from functools import partial

from novus_widgets.nord.character import MOST_WEAPONS, Character, ManeuverBonus
from novus_widgets.nord.tables import MANEUVERS
from novus_widgets.nord.weapon import Weapon
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, remove_button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import Item

ROWS = {
    "Body": (
        ("name", "hit_dice", "bab", "size"),
        ("strength", "dexterity", "constitution"),
        ("intelligence", "wisdom", "charisma"),
        ("hit_points", "other_initiative", "speed", "reach"),
    ),
    "Defense": (
        ("armor", "max_dexterity", "deflection", "dodge_bonus"),
        ("fortitude", "reflex", "will", "acrobatics"),
        ("parry_shield", "heavy_armor"),
    ),
    "Magic": (("caster_class", "caster_level", "spellcraft"),),
}

WEAPON_ROWS = (
    ("name", "dice", "grip"),
    ("threat", "multiplier", "bonus"),
    ("extra_dice", "effects"),
    ("in_group", "parry_trait"),
)
RARE_WEAPON_ROWS = (("overcomes", "count", "full_attack"), ("touch", "adds_strength", "finesse"))
PROTECTION_ROWS = (
    ("protection.dr", "protection.resist"),
    ("protection.immune", "protection.vulnerable"),
    ("fast_healing", "regeneration"),
)


def _weapon(fields: Fields[Weapon]) -> Blocks:
    yield [fields.row(*names) for names in WEAPON_ROWS]
    rare = [fields.row(*names) for names in RARE_WEAPON_ROWS]
    yield Fold("Magic, touch and natural weapons", rare)


def _maneuvers(fields: Fields[Character]) -> Blocks:
    yield fields.row("other_cmb", "other_cmd", "agile_maneuvers")
    for index, bonus in enumerate(bonuses := fields.value.maneuver_bonuses):
        inner, name = fields.inside(f"maneuver_bonuses.{index}"), MANEUVERS[bonus.maneuver].name
        drop = remove_button(name, partial(fields.remove, "maneuver_bonuses", index))
        row = Row([inner("maneuver"), inner("cmb"), inner("cmd"), drop])
        yield Item("maneuver_bonuses", bonuses, index, row, f"Maneuver {index + 1}")
    if len(bonuses) < len(MANEUVERS):
        add = partial(fields.append, "maneuver_bonuses", ManeuverBonus(maneuver="grapple"))
        yield Row(Button("Add a bonus for one maneuver", add))


def rare_defenses(fields: Fields[Character]) -> Blocks:
    protection = [fields.row(*paths) for paths in PROTECTION_ROWS]
    on = list(fields.value.protection.entries)
    yield Fold("Damage reduction, energy and healing", protection, on=on)
    yield Fold("Maneuvers", _maneuvers(fields))


def weapon_forms(fields: Fields[Character]) -> Blocks:
    who = fields.value
    yield _weapon(fields.inside("weapon"))
    yield fields.row("other_attack")
    for index, weapon in enumerate(who.other_weapons):
        inner, name = fields.inside(f"other_weapons.{index}"), f"Weapon {index + 2}"
        take = Button("Take it in hand", partial(fields.on, who.wielding(index + 1)))
        drop = remove_button(name, partial(fields.remove, "other_weapons", index))
        form: Content = [_weapon(inner), Row([take, drop])]
        fold = Fold(f"{weapon.title}: {weapon.dice}", form, not weapon.name, key="Weapon")
        yield Item("other_weapons", who.other_weapons, index, fold, name)
    is_full = len(who.weapons) == MOST_WEAPONS
    add = partial(fields.append, "other_weapons", Weapon())
    yield Row(Button("Add a weapon", add, disabled=f"At most {MOST_WEAPONS}." if is_full else ""))


def sheet_folds(fields: Fields[Character]) -> Blocks:
    """Yield the whole form but its feats and options, in folds."""
    rows = {part: [fields.row(*paths) for paths in lines] for part, lines in ROWS.items()}
    yield Fold("Body", rows["Body"])
    yield Fold("Weapons", weapon_forms(fields))
    yield Fold("Defense", [rows["Defense"], rare_defenses(fields)])
    yield Fold("Magic", rows["Magic"])
