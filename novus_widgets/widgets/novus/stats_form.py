"""The form for a fighter's stats and gear, by itself or inside another calculator."""

from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.combat.from_stats import PIECES, STATS, FromStats
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, LiveOnly
from novus_widgets.widgets.fields import Fields


def _gear(fields: Fields[FromStats]) -> Blocks:
    weapons = {id: weapon.name for id, weapon in sorted(fields.value.book.weapons.items())}
    armors = {id: armor.name for id, armor in fields.value.book.armor.items()}
    yield Row([fields("weapon", options=weapons), fields("weapon_stat"), fields("ranks")])
    yield Row([fields("armor", options=armors), fields("shield")])


def _rest(fields: Fields[FromStats]) -> Content:
    return [fields.row("name", "melee_ranks"), fields.row(*PIECES)]


def _overrides(fields: Fields[FromStats]) -> Content:
    """Return a control for each of a Fighter's keywords that was given, and a way to drop them."""
    names = [name for name, given in fields.value.overrides if not isinstance(given, tuple)]
    totals = [name for name in names if name in fields.value.sums]
    again = Button("Work them out again", lambda: fields.edit(dict.fromkeys(totals)))
    controls = [fields.row(*names), bool(totals) and Row(again)]
    return bool(names) and Section(
        "Typed directly, and not worked out from stats and gear", controls
    )


def stats_form(fields: Fields[FromStats]) -> Content:
    """Return the form of the FromStats calculator."""
    return [fields.row(*STATS), _gear(fields), _overrides(fields), Fold("More", _rest(fields))]


def nested_stats_form(fields: Fields[FromStats]) -> Blocks:
    """Yield the form for a question's fighter, with the totals and a way to edit those instead."""
    fighter = fields.value.fighter
    yield Text(
        f"AB {signed(fighter.attack_bonus)}, Base Damage {fighter.base_damage}, "
        f"DEF {fighter.defense}, AR {fighter.armor}, {counted(fighter.hits, 'hit')}"
    )
    yield [_gear(fields), _overrides(fields)]
    to_totals = Button(
        "Edit the totals instead",
        lambda: fields.on(fighter),  # type: ignore[arg-type]
        hint="Keeps the totals, and forgets the stats.",
    )
    yield Fold("Stats and more", [fields.row(*STATS), _rest(fields), LiveOnly(Row(to_totals))])
