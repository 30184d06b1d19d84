"""What a player sees of their own Nord character: hit points, AC, actions and conditions."""

from collections.abc import Iterator

from novus_widgets.core.modifiers import terms_text, total
from novus_widgets.core.wording import capital, counted, listed, plain
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import actions
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.hit_points import CARDS
from novus_widgets.nord.tables import PF1
from novus_widgets.reference.cards import rule
from novus_widgets.views.blocks import Bar, Facts, Fold, Note, RuleCard, Section
from novus_widgets.views.page import Content


def own_status(scene: Scene, who: int) -> Content:
    """Return a fighter's numbers and conditions, addressed to their player."""
    each, full = scene[who], scene[who].sheet.hit_points
    left = actions.actions_left(scene, who)
    # The reaction comes once the turn is over, so it is counted as if that were so already.
    reactions = actions.reactions_left(scene.replace(up=None), who)
    facts = {} if full is None else {"hp": f"{plain(each.hits)} / {full}"}
    facts |= {
        "AC": plain(total(scene.ac(who))),
        "action" if left == 1 else "actions": str(left),
        "reaction" if reactions == 1 else "reactions": str(reactions),
    }
    states = ", ".join(_states(scene, each))
    parts: Content = [
        Facts(facts),
        full is not None and Bar([("", max(each.hits, 0))], full, ""),
        (health := _health(each)) and Note(health, "bad"),
        states and Note(f"{capital(states)}."),
    ]
    return Section("", parts, key="Own status")


def _health(each: Combatant) -> str:
    dies = f"You die at {plain(each.vitals.dies_at)} hit points."
    strain = counted(PF1["strenuous_damage"], "hit point")
    return {
        "able": "",
        "staggered": "Staggered: your nonlethal damage equals your hit points.",
        "disabled": f"Disabled: anything but moving and free actions costs you {strain}.",
        "unconscious": "Unconscious: your nonlethal damage is above your hit points.",
        "dying": f"Dying: you cannot act, and you roll each turn to become stable. {dies}",
        "stable": f"Stable, but unconscious: you cannot act. {dies}",
        "dead": "Dead.",
    }[each.health]


def _condition_names(scene: Scene, each: Combatant) -> Iterator[str]:
    """Yield a fighter's conditions, without those that only their hit points cause."""
    ends = {effect.name: effect.until for effect in each.effects}
    for key in each.conditions:
        if key in ends or key not in each.vitals.conditions:
            until = ends.get(key)
            rounds = until and counted(max(until - scene.round, 1), "round")
            yield CONDITIONS[key].name.lower() + (f" ({rounds})" if rounds else "")


def _states(scene: Scene, each: Combatant) -> Iterator[str]:
    wounds = each.wounds
    if each.health == "dead":
        return
    yield from _condition_names(scene, each)
    if wounds.temporary:
        yield counted(wounds.temporary, "temporary hit point")
    if wounds.nonlethal:
        yield f"{wounds.nonlethal} nonlethal damage"
    if wounds.bleed:
        yield f"bleeding {wounds.bleed}"
    if changes := scene.ac_changes(each.id):
        yield f"AC changes: {listed([terms_text([term]) for term in changes])}"


def condition_cards(each: Combatant) -> Content:
    """Return a fold with the rule of each thing that affects a fighter, if anything does."""
    cards = [CARDS[each.health]] if each.health in CARDS else []
    cards += [CONDITIONS[key].card for key in each.conditions]
    cards += ["pf1.bleeding"] * bool(each.wounds.bleed)
    return bool(cards) and Fold(
        "What affects you", [RuleCard(rule(x), folded=True) for x in dict.fromkeys(cards)]
    )
