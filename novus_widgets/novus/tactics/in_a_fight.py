"""The advisor's question for whoever is up in a tracked fight."""

from novus_widgets.core.errors import InputError
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.tactics.advisor import RoundGoal, Tactics


def why_no_advice(scene: Scene) -> str:
    if scene.up is None:
        return "Roll initiative first: the advice is for whoever is up."
    each = scene[scene.up]
    if each.shares:
        return f"{each.name} has declared this round's attacks already."
    if not each.fighting:
        return f"{each.name} is {each.health}."
    return "" if scene.standing_foes(each.id) else f"None of {each.name}'s foes is standing."


def advice(scene: Scene, foe: int, goal: RoundGoal) -> Tactics:
    """Return the question for whoever is up. A foe whose turn is over cannot answer this round."""
    if why := why_no_advice(scene):
        raise InputError(why)
    assert scene.up is not None
    each, other, attack = (
        scene[scene.up],
        scene[foe],
        attack_on(scene, scene.up, foe, AttackChoices()),
    )
    return Tactics(
        attacker=each.sheet.replace(hits=min(max(each.hits, 1), 10_000)),
        defender=attack.defender,
        conditions=attack.conditions,
        foe_conditions=attack.foe_conditions,
        goal=goal,
        ap=each.ap,
        foe_ap=other.ap if other.turn in ("waiting", "extra") else 0,
        leads=True,
        rules=scene.rules,
    )
