"""The advisor's question for a fighter in a tracked fight, also against a partly known foe."""

from collections.abc import Collection

from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.turn_order import remaining_turns
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.tactics.advisor import RoundGoal, Tactics

FOE_NUMBERS = ("hits", "defense", "armor", "attack_bonus", "base_damage")
SPOT_ARMOR = ("arm_armor", "leg_armor", "head_armor")  # known if the foe's AR is
# What anyone who watches a fighter can tell.
EVIDENT = (
    "id", "health", *CONDITIONS, "count", "place", "turn", "hold_until", "has_held", "cancel_at",
)  # fmt: skip


def why_no_advice(scene: Scene, who: int | None = None) -> str:
    """Return why there is no advice for `who`, or else for whoever is up, or "" if there is."""
    if (who := scene.up if who is None else who) is None:
        return "Roll initiative first: the advice is for whoever is up."
    each = scene[who]
    if each.shares:
        return f"{each.name} has declared this round's attacks already."
    if refusal := scene.validator(who).inability:
        return refusal.text
    if each.turn == "done":
        return f"{each.name}'s turn is over."
    return "" if scene.standing_foes(each.id) else f"None of {each.name}'s foes is standing."


def advice(scene: Scene, foe: int, goal: RoundGoal, who: int | None = None) -> Tactics:
    """Return the question for `who`, or else for whoever is up.

    A foe whose turn is over cannot answer this round.
    """
    if why := why_no_advice(scene, who):
        raise InputError(why)
    who = scene.up if who is None else who
    assert who is not None
    each, other, attack = scene[who], scene[foe], attack_on(scene, who, foe, AttackChoices())
    return Tactics(
        attacker=each.sheet.replace(hits=min(max(each.hits, 1), 10_000)),
        defender=attack.defender,
        conditions=attack.conditions,
        foe_conditions=attack.foe_conditions,
        goal=goal,
        ap=each.ap,
        foe_ap=other.ap if other.turn in ("waiting", "extra") else 0,
        leads=_leads(scene, who, foe),
        rules=scene.rules,
    )


def _leads(scene: Scene, who: int, foe: int) -> bool | None:
    """Return whether `who` acts before `foe` from here on, or None if initiative will tell."""
    if scene.up == who:
        return True
    if scene[who].count is None or scene[foe].count is None:
        return None
    order = (each.id for each, _ in remaining_turns([scene[who], scene[foe]]))
    return next(order, who) == who


def guessed(unknown: Collection[str]) -> list[str]:
    """Return the fields of a foe's sheet that need a guess, given its unknown numbers."""
    spots = SPOT_ARMOR if "armor" in unknown else ()
    return [*(name for name in FOE_NUMBERS if name in unknown), *spots]


def first_guess(scene: Scene, who: int) -> Fighter:
    """Return a foe with a fighter's own numbers, which gives away nothing about the real one.

    Its limbs and head are covered, or the advice would always be to aim at a bare spot.
    """
    own, piece = scene[who].sheet, scene.book.combat.armor_piece
    spots = {name: max(own.at(name), min(piece, own.armor)) for name in SPOT_ARMOR}
    return Fighter(**{name: own.at(name) for name in FOE_NUMBERS}).replace(**spots)


def with_guesses(scene: Scene, foe: int, unknown: Collection[str], guess: Fighter) -> Scene:
    """Return the scene with a foe whose unknown numbers are those of `guess`.

    If any is unknown, the foe is built anew from its known numbers and what is evident, so that
    none of its secrets reaches the advice.
    """
    if not (names := guessed(unknown)):
        return scene
    real = scene[foe]
    known = real.sheet.replace(hits=min(max(real.hits, 1), 10_000))
    numbers = {n: (guess if n in names else known).at(n) for n in (*FOE_NUMBERS, *SPOT_ARMOR)}
    sheet = Fighter(name=real.name, side=real.side, **numbers)
    evident = {name: real.at(name) for name in EVIDENT}
    ap = scene.book.round.budget(real.hasted)
    return scene.with_fighter(Combatant(sheet=sheet, hits=sheet.hits, ap=ap, **evident))
