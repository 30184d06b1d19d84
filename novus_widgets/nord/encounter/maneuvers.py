"""What a maneuver does in a fight, beyond its roll. The card pf1.maneuver-results lists it."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Term
from novus_widgets.nord import d20
from novus_widgets.nord.encounter import events, harm
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.strike import StrikeRoll
from novus_widgets.nord.tables import PF1

MOVING = ("bull-rush", "drag", "reposition")
MAINTAIN = "maintain-grapple"
MARKS = {"pin": harm.PINNED, "tie": "tied up"}


def grapple_terms(scene: Scene, attack: OpenAttack) -> tuple[Term, ...]:
    """Return what is added to the roll to maintain a grapple."""
    if attack.step.action != MAINTAIN:
        return ()
    foe = scene[attack.foe]
    is_pinned = any(each.name == harm.PINNED for each in foe.effects)
    is_hard = attack.step.way == "tie" and not (is_pinned or "helpless" in foe.conditions)
    is_later_round = not scene[attack.who].has_kept_hold
    tying = Term("Tying up a foe who is not pinned", -PF1["tie_up_penalty"] * is_hard)
    return d20.nonzero(Term("Already held", PF1["held_grapple_bonus"] * is_later_round), tying)


def check(scene: Scene, attack: OpenAttack) -> None:
    """Refuse to maintain or escape a grapple that does not exist."""
    each, foe = scene[attack.who], scene[attack.foe]
    if attack.step.action == MAINTAIN and each.holds != foe.id and not foe.unknown:
        raise InputError(f"{each.name} is not grappling {foe.name}.", rule=f"nord.{MAINTAIN}")
    if (
        attack.is_escape
        and foe.holds != each.id
        and "grappled" not in (e.name for e in each.effects)
    ):
        if each.is_held and not any(f.holds == each.id for f in scene.fighters):  # a player's view
            raise InputError("You cannot see who grapples you. Ask the GM to roll your escape.")
        raise InputError(f"{foe.name} is not grappling {each.name}.", rule="nord.escape-grapple")


def apply(draft: Draft, attack: OpenAttack, roll: StrikeRoll) -> None:
    who, foe, maneuver = attack.who, attack.foe, attack.maneuver
    margin = roll.attack.total - roll.attack.target
    if not roll.hit:
        _fail(draft, attack, margin)
        return
    if attack.is_escape:
        if draft[foe].holds == who:
            harm.release(draft, foe)
        harm.end_condition(draft, who, "grappled")
        return
    steps = max(margin, 0) // PF1["maneuver_margin"]
    feet = PF1["maneuver_feet"] * (1 + steps) if maneuver in MOVING else None
    draft.emit(events.ManeuverWorked(who=who, foe=foe, maneuver=maneuver, feet=feet))
    if maneuver == "trip" or (maneuver == "overrun" and steps):
        harm.inflict(draft, foe, "prone")
    elif maneuver == "dirty-trick" and attack.trick:
        harm.inflict(draft, foe, attack.trick, 1 + steps)
    elif maneuver == "grapple":
        harm.hold(draft, who, foe)
        if mark := MARKS.get(attack.step.way):
            harm.set_condition(draft, foe, mark)


def _fail(draft: Draft, attack: OpenAttack, margin: int) -> None:
    who = attack.who
    if attack.step.action == MAINTAIN:
        harm.release(draft, who)
    elif attack.maneuver == "trip" and margin <= -PF1["trip_backfire"] and not attack.is_ranged:
        harm.inflict(draft, who, "prone")
    is_new = attack.step.action == attack.maneuver and not attack.is_called
    if is_new and draft.options.safe_maneuvers and not draft[who].sheet.covers(attack.maneuver):
        draft.emit(events.Provoked(who=who, foe=attack.foe))
