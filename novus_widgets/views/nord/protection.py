"""What reports say of a target's protection, and of the turns that it takes to drop it."""

from collections.abc import Mapping
from math import ceil, isinf

from novus_widgets.core.wording import decimal, listed
from novus_widgets.nord.damage import HitDamage, SpellDamage
from novus_widgets.nord.damage_types import parts_of
from novus_widgets.nord.dropping import Dropping
from novus_widgets.nord.protection import Protection
from novus_widgets.views.blocks import Note
from novus_widgets.views.charts import Chart, Series

MOST_TURNS_SHOWN = 30


def protection_cards(protection: Protection) -> list[str]:
    has_energy = protection.resist or protection.immune or protection.vulnerable
    return ["pf1.dr"] * bool(protection.dr) + ["pf1.energy"] * bool(has_energy)


def protection_note(damage: HitDamage | SpellDamage | None) -> Note | None:
    """Return a note that says which of the target's protections act on this damage."""
    if damage is None or not damage.protection:
        return None
    formulas = (damage.dice, damage.extra) if isinstance(damage, HitDamage) else (damage.dice,)
    names = {damage.adjustment(part).name: 0 for each in formulas for part in parts_of(each)}
    if acting := list(filter(None, names)):
        return Note(f"The damage already allows for: {listed(acting)}.")
    has_energy = "pf1.energy" in protection_cards(damage.protection)
    hint = " Energy damage must name its type, as in 2d6 fire." if has_energy else ""
    return Note(f"“{damage.protection.describe()}” has no effect on this damage.{hint}")


def turns_text(dropping: Dropping) -> str:
    return "∞" if isinf(dropping.mean_turns) else decimal(dropping.mean_turns)


def dropping_chart(sides: Mapping[str, Dropping]) -> Chart:
    slowest = max(each.mean_turns for each in sides.values())
    last = ceil(min(2 * slowest + 1, MOST_TURNS_SHOWN))
    series = [Series(name, range(1, last + 1), each.chances(last)) for name, each in sides.items()]
    return Chart("The chance that the target has dropped", series, "Turns")
