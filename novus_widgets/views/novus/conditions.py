"""The words for a fighter's conditions in a fight."""

from collections.abc import Iterator

from novus_widgets.core.wording import counted, listed, signed
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES
from novus_widgets.novus.encounter.scene import Combatant, Mark


def adjective(condition: str) -> str:
    """Return the word for the condition with this id, as in "Orc is dazed"."""
    return CONDITIONS[condition].adjective if condition in CONDITIONS else condition


def mark_text(mark: Mark) -> str:
    return mark.name + (f" for {counted(mark.turns, 'turn')}" if mark.turns else "")


def conditions(each: Combatant, in_round: int) -> Iterator[str]:
    """Yield a few words for each condition that a fighter has, such as "bleeding 2"."""
    if not each.fighting:
        yield each.health
    if each.health == "dead":
        return
    if each.stable:
        yield "stabilized"
    if each.tended:
        yield f"tended, so the next rest heals {each.tended} more"
    yield from (condition_text(each, row) for row in each.active)
    yield from other_states(each, in_round)


def condition_text(each: Combatant, row: Condition) -> str:
    """Return the words for one row of the table of conditions, which the fighter has."""
    # After a Snag, "weapon dropped" or "weapon broken" says more than "disarmed".
    how = "weapon_lost" in row.details and each.weapon_lost
    return f"weapon {how}" if how else row.status_text(getattr(each, row.id))


def other_states(each: Combatant, in_round: int) -> Iterator[str]:
    """Yield a few words for each effect that the table of conditions lacks, such as a Dodge."""
    said = {
        "loses the round": each.turn == "lost",
        f"Dodge +{each.dodge} DEF": each.dodge,
        f"{each.to_defense} AB moved to DEF": each.to_defense,
        "holding" if each.hold_until is None else f"holds until {each.hold_until}": each.is_holding,
        f"attacks left at {listed([signed(share) for share in each.shares])}": each.shares,
        "initiative set": each.set_initiative,
        f"owes {each.owed} AP": each.owed,
    }
    yield from (words for words, holds in said.items() if holds)
    yield from map(mark_text, each.marks)
    for wound in each.wounds:
        yield f"{wound.spot} {wound.damage} damage" + (" (useless)" if wound.useless else "")
    for boost in each.boosts:
        when = {0: "this round", 1: "next round"}.get(boost.round - in_round, "later")
        yield f"{signed(boost.amount)} {BOOSTED_NAMES[boost.on]} {when}"
