"""The form for one fighter, which every combat calculator shares."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import cast

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.wording import signed
from novus_widgets.fight.names import numbered
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.novus.combat.linked_fields import brought_along
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.views.blocks import Fold, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, Control, LiveOnly
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.linked_fields import LinkedFields
from novus_widgets.widgets.novus.stats_form import nested_stats_form

# The fields that a calculator can show unfolded.
ATTACKER = ("attack_bonus", "base_damage")
DEFENDER = ("defense", "armor", "hits")
BOTH = (*ATTACKER, *DEFENDER)

# All that bears on one side of a single attack.
TO_ATTACK = (
    "name", "base_damage", "strength_bonus", "ranks", "weapon_kind", "training", "dexterity_bonus",
    "weapon_stat_bonus", "ambidextrous", "martial_training", "combo_style",
)  # fmt: skip
TO_DEFEND = (
    "name", "armor", "attack_bonus", "weapon_kind", "training", "strength_save", "dexterity_save",
    "constitution_save", "acrobatics", "constitution", "weapon_stat_bonus", "bracers",
)  # fmt: skip

SPOT_ARMOR = ("head_armor", "arm_armor", "leg_armor")

SHORT_TITLES = {"attack_bonus": "AB", "defense": "DEF", "hits": "hits"}

GEAR = {"weapon": "base_damage", "armor": "armor"}
RARE = (
    ("name", *BOTH, "strength_bonus", "ranks", "initiative"),
    ("weapon_kind", "training"),
    ("strength_save", "dexterity_save", "constitution_save", "acrobatics"),
    ("constitution", "dexterity_bonus", "weapon_stat_bonus"),
    SPOT_ARMOR,
    ("ambidextrous", "bracers", "martial_training", "combo_style"),
)


def hits_field(fighter: Fighter) -> str:
    """Return the field that holds a fighter's present hits."""
    return "hits" if fighter.hits_left is None else "hits_left"


def total_title(name: str) -> str:
    """Return the short name of one of a fighter's totals, for a sentence."""
    return SHORT_TITLES.get(name) or str(Fighter.model_fields[name].title)


def fighters_in(roster: object) -> Sequence[AnyFighter]:
    """Return a roster's fighters. `roster` is a list, a widget whose `value` is one, or None."""
    found = () if roster is None else getattr(roster, "value", roster)
    kinds = (Fighter, FromStats)
    if not isinstance(found, Sequence) or not all(isinstance(each, kinds) for each in found):
        wanted = "a list of Fighters or a Roster widget"
        raise InputError(f"must be {wanted}, not {quoted(roster)}.", field="roster")
    return found


def fighter_form(
    fields: Fields[AnyFighter],
    shown: Sequence[str] = BOTH,
    roster: object = None,
    rules: Rules = "standard",
    rest: Collection[str] = Fighter.model_fields,
    but: Collection[str] = (),
) -> Blocks:
    """Yield the fields in `shown`, and a fold with those of `rest` that are not in `but`.

    A FromStats gets the form for stats and gear instead. Put it in a Section with a `key`.
    """
    fighter = fields.value
    if fighters := fighters_in(roster):
        named = dict(zip(numbered(each.name for each in fighters), fighters, strict=True))
        # Once a number differs, it is no longer the roster's fighter.
        picked = next((name for name, each in named.items() if _is_same(each, fighter)), None)
        options = {name: name for name in named}
        yield Row(Choice("From the roster", options, picked, lambda name: fields.on(named[name])))
    if isinstance(fighter, FromStats):
        yield nested_stats_form(cast("Fields[FromStats]", fields))
        return
    linked = LinkedFields(fields, partial(brought_along, rulebook(rules)), total_title)
    fields = linked.fields
    if "hits" in shown and "hits_left" not in but and fighter.hits_left is not None:
        shown = (*shown, "hits_left")
    yield [fields.row(*shown), linked.offer(shown)]
    folded = set(rest) - {*shown, *but}
    rows = [[name for name in row if name in folded] for row in RARE]
    rare = [[fields.row(*row), linked.offer(row)] for row in rows]
    unknown = Text(
        "A box that shows ? is unknown. The result says what was assumed for it.", quiet=True
    )
    gear = {noun: menu for noun, menu in _gear(fields, rules).items() if GEAR[noun] in rest}
    title = ", ".join(gear).capitalize() + " and more" if gear else "More"
    yield Fold(title, [Row(gear.values()), rare, LiveOnly(unknown)])


def _is_same(listed: AnyFighter, fighter: AnyFighter) -> bool:
    """Return whether a question's fighter is the roster's, which may be under other rules."""
    if isinstance(listed, FromStats):
        return dict(listed, rules=None) == dict(fighter, rules=None)
    return listed == fighter


def _gear(fields: Fields[Fighter], rules: Rules) -> dict[str, Control]:
    fighter, book = fields.value, rulebook(rules)
    weapons = {id: f"{each.name} ({each.rating})" for id, each in sorted(book.weapons.items())}
    held = stats.listed_weapon(book, fighter)
    unlisted = fighter.replace(listed_weapon="")
    stat = stats.weapon_stat_bonus(fighter)
    whose = "the Strength bonus is assumed" if stat.assumed else "the stat bonus"
    armors = {each.rating: f"{each.name} ({each.rating})" for each in book.armor.values()}
    return {
        "weapon": Choice(
            "Weapon",
            {"": "Another weapon"} | weapons,
            next((id for id, each in book.weapons.items() if each is held), ""),
            lambda id: fields.on(stats.wielding(book, fighter, id) if id else unlisted),
            hint=f"Sets Base Damage to the weapon's rating {signed(stat.value)} ({whose}).",
        ),
        "armor": Choice(
            "Body armor", armors, fighter.armor, lambda new: fields.edit({"armor": new})
        ),
    }
