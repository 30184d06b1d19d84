"""Draws a Nord party's state between fights."""

from collections.abc import Iterator

from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter.scene import Combatant, Effect
from novus_widgets.views.party import PartyView


def effect_name(effect: Effect) -> str:
    return CONDITIONS[effect.name].name.lower() if effect.name in CONDITIONS else effect.name


def wound_states(each: Combatant) -> Iterator[str]:
    """Yield the words for what a fighter's hit points alone do not say."""
    if each.health != "able":
        yield each.health
    if each.health == "dead":
        return
    wounds = each.wounds
    amounts = {"{} temporary": wounds.temporary, "{} nonlethal": wounds.nonlethal}
    amounts["bleeding {}"] = wounds.bleed
    yield from (words.format(amount) for words, amount in amounts.items() if amount)


def _wounds(each: Combatant) -> Iterator[str]:
    yield from wound_states(each)
    yield from map(effect_name, each.effects if each.health != "dead" else ())


PARTY_VIEW = PartyView[Combatant]("hit points", lambda each: each.sheet.hit_points, _wounds)
