"""What a Nord party carries from one fight to the next. `fight/party.py` does the carrying."""

from novus_widgets.fight.party import PartyRules
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter.harm import PINNED
from novus_widgets.nord.encounter.scene import Combatant, Effect, Scene, Side
from novus_widgets.nord.hit_points import Health, Wounds

LASTING = ("wounds", "effects", "damage_withheld")
ENDS_WITH_THE_FIGHT = ("prone", "grappled", "flat-footed", PINNED)


def newcomer(who: int, sheet: Character, side: Side) -> Combatant:
    """Return an unhurt fighter. The conditions on the sheet last until they are ended."""
    effects = [Effect(name=name) for name in sheet.conditions if name != "flat-footed"]
    return Combatant(id=who, sheet=sheet.replace(conditions=()), side=side, effects=effects)


def _settled(each: Combatant) -> Wounds:
    """Return a fighter's wounds, marked so that no regeneration or edit revives the dead."""
    return each.wounds.replace(regeneration_off=False, killed=each.health == "dead")


def after_the_fight(each: Combatant, who: int) -> Combatant:
    """Return a fighter under the id `who`, with their wounds and lasting conditions."""
    return Combatant(
        id=who,
        sheet=each.sheet,
        side="party" if each.row else each.side,
        row=each.row,
        wounds=_settled(each),
        damage_withheld=each.damage_withheld,
        effects=[e for e in each.effects if e.until is None and e.name not in ENDS_WITH_THE_FIGHT],
    )


def is_unhurt(each: Combatant) -> bool:
    carried = after_the_fight(each, each.id)
    return carried.wounds == Wounds() and not carried.effects


def with_row(each: Combatant, row: Character) -> Combatant:
    """Return a member with a row's numbers, and as many hit points lost as before.

    An edit takes nobody's hit points past 0 or to death, in either direction. Damage that a lower
    maximum has no room for counts again if the edit was a slip, and is corrected.
    """
    if each.row == row:
        return each
    sheet, full = row.replace(conditions=()), row.hit_points
    wounds, withheld = _settled(each), each.damage_withheld
    lost = wounds.damage + withheld
    if full is None or each.sheet.hit_points is None or (withheld and lost < full):
        wounds, withheld = wounds.replace(damage=lost), 0
    elif each.hits <= 0:
        is_spared = not (wounds.killed or sheet.regeneration)
        left = max(each.hits, Health(sheet).dies_at + 1) if is_spared else each.hits
        wounds = wounds.replace(damage=full - left)
    else:
        withheld = max(lost - full + 1, 0)
        wounds = wounds.replace(damage=lost - withheld)
    had = {*(each.row or row).conditions, *(effect.name for effect in each.effects)}
    added = [e for e in newcomer(each.id, row, each.side).effects if e.name not in had]
    effects = (*each.effects, *added)
    return each.replace(
        row=row, sheet=sheet, wounds=wounds, damage_withheld=withheld, effects=effects
    )


RULES = PartyRules[Scene, Combatant, Character](
    LASTING,
    lambda _, who, row: newcomer(who, row, "party"),
    lambda _, each, who: after_the_fight(each, who),
    with_row,
    is_unhurt,
)
