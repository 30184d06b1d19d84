"""What a fighter's turn and reaction allow, and paying for an action.

`TurnEvaluator` has the rules of a turn. This adds whose turn it is, and what an action changes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.nord import conditions
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import events, harm
from novus_widgets.nord.encounter.attack_setup import Timing
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Readied, Scene
from novus_widgets.nord.steps import MOST_STEPS, Line, Step
from novus_widgets.nord.tables import ACTIONS, GRIPS, TURN
from novus_widgets.nord.turn_rules import (
    NEARBY,
    NO_STANCES,
    PROVOKES_ON_FAILURE,
    TurnEvaluator,
    TurnInputs,
    roll_of,
)

READY, TAKE_STANCE = Step(action="ready-action"), "change-stance"
DEFENSIVELY = Step(action="cast-defensively")
OWN_COMMANDS = ("trigger-readied", "opportunity", "counterspell", "dodge", "parry")


class Paid(NamedTuple):
    """An action that is allowed, with the steps that it adds to the turn."""

    line: Line
    nth: int = 1  # which Attack action it counts as
    steps: tuple[Step, ...] = ()
    part: int | None = None  # how much is paid of a long action that is not yet complete


def evaluator(character: Character, **inputs: object) -> TurnEvaluator:
    """Return the rules of a turn for a character. By default it is an empty, whole turn."""
    options = character.options
    usual = TurnInputs(
        (), character, TURN["actions"], False, False, 0, 0, None,
        options.stance_timing, options.readied_step,
    )  # fmt: skip
    return TurnEvaluator(usual._replace(**inputs))  # type: ignore[arg-type]


def turn_so_far(scene: Scene, who: int) -> TurnEvaluator:
    """Return a fighter's turn, ready to have further steps added."""
    each, character = scene[who], scene.character(who)
    weapons = len(character.weapons)  # an edited sheet may have lost one
    turn = evaluator(
        character,
        actions=tuple(
            s.replace(weapon=None) if (s.weapon or 0) >= weapons else s for s in each.actions
        ),
        budget=scene.budget(who),
        surprise=scene.is_surprise_round,
        unfinished=each.unfinished,
    )
    turn.character = character  # what happened since, such as a trip, outweighs standing up
    return turn


def actions_left(scene: Scene, who: int) -> int:
    if scene.up != who or scene[who].readied:
        return 0
    return max(scene.budget(who) - turn_so_far(scene, who).spent, 0)


def usable_weapons(character: Character, melee_only: bool = False) -> list[int]:
    """Return the indexes of the weapons that a character can attack with."""
    weapons = enumerate(character.weapons)
    return [n for n, each in weapons if each.count and not (melee_only and GRIPS[each.grip].ranged)]


def with_weapon(scene: Scene, who: int, step: Step, timing: Timing = "turn") -> Step:
    """Return a step with the weapon that it is made with: its own, or else the one in hand.

    A charge or an attack of opportunity takes the first melee weapon if that one is ranged. An
    attack in a grapple likewise takes the first that works there.
    """
    each = scene[who]
    if step.weapon is not None and step.weapon >= len(each.sheet.weapons):
        raise InputError(f"{each.name} has no such weapon.", field="weapon")
    is_armed = roll_of(step) in ("weapon", "charge", "aid") or step.action == "maintain-grapple"
    if not (is_armed or (step.row.maneuver and step.variant.ranged)):
        return step
    is_melee = step.action == "charge" or timing == "opportunity"
    usable = usable_weapons(each.sheet, is_melee)
    if step.action == "maintain-grapple" and step.variant.deals_damage:
        usable = [n for n in usable if GRIPS[each.sheet.weapons[n].grip].works_in_grapple]
    weapon = step.weapon
    if weapon is None:
        weapon = each.in_hand if each.in_hand in usable or not usable else usable[0]
    if weapon not in usable and roll_of(step) in ("weapon", "charge"):
        if not each.sheet.weapons[weapon].count:
            raise InputError(f"{each.name} has no attack with a weapon.")
        what = "A charge" if step.action == "charge" else "An attack of opportunity"
        rule = "pf1.charge" if step.action == "charge" else "pf1.aoo"
        raise InputError(f"{what} needs a melee weapon.", rule=rule)
    return step.replace(weapon=weapon)


def why_no_reaction(scene: Scene, who: int, action: str, grip: str = "") -> Remark | None:
    """Return why a fighter cannot take a reaction now, or None if they can."""
    each, character = scene[who], scene.character(who)
    if scene.up == who:
        return Remark(f"{each.name} has no reaction during their own turn.", "nord.reaction")
    if each.flat_footed:
        return Remark(f"{each.name} has no reaction before their first turn.", "nord.reaction")
    if forbidden := conditions.why_not(character.conditions, ACTIONS[action], grip):
        return forbidden
    if each.has_run and action in ("dodge", "parry", "counterspell"):
        text = f"{each.name} ran, and so has no Dexterity bonus to AC and cannot {action}."
        return Remark(text, "nord.reaction-limits")
    is_extra = action == "opportunity" and opportunities_left(scene, who)
    if not (is_extra or each.reactions_spent < character.reactions):
        return Remark(f"{each.name}'s reaction is spent until their next turn.", "nord.reaction")
    return None


def reactions_left(scene: Scene, who: int) -> int:
    if why_no_reaction(scene, who, "ability-immediate"):
        return 0
    return scene.character(who).reactions - scene[who].reactions_spent


def opportunities_left(scene: Scene, who: int) -> int:
    """Return how many attacks of opportunity are left that do not use up the reaction."""
    return max(scene.character(who).extra_opportunities - scene[who].opportunities_spent, 0)


def spend_reaction(draft: Draft, who: int, action: str) -> None:
    each = draft[who]
    if action == "opportunity" and opportunities_left(draft.scene, who):
        draft.change(who, opportunities_spent=each.opportunities_spent + 1)
    else:
        draft.change(who, reactions_spent=each.reactions_spent + 1)


def refuse(why: Remark | None) -> None:
    if why:
        raise InputError(why.text, rule=why.rule)


def _alone(scene: Scene, who: int, step: Step, before: Sequence[Step] = ()) -> Line:
    """Return a step with the rules applied, as if nothing else had been done this turn."""
    turn = evaluator(scene.character(who), budget=step.price, actions=(*before, step))
    return turn.lines[-1]


def _as_reaction(scene: Scene, who: int, step: Step, timing: Timing) -> Paid:
    each = scene[who]
    if step.row.group == "reaction":
        refuse(why_no_reaction(scene, who, step.action))
        return Paid(_alone(scene, who, step))
    if timing == "opportunity":
        if not (step.action in ("attack", "trip", "disarm", "sunder") and not step.variant.ranged):
            text = "An attack of opportunity is one melee attack, or a trip, disarm or sunder."
            raise InputError(text, rule="pf1.aoo")
        refuse(why_no_reaction(scene, who, "opportunity"))
    elif each.readied is None or each.readied.step.action != step.action:
        raise InputError(f"{each.name} has not readied that action.", rule="nord.ready")
    else:
        refuse(why_no_reaction(scene, who, "trigger-readied"))
    line = _alone(scene, who, step)
    refuse(next(iter(line.refusals), None))
    is_counted = timing == "readied" and each.readied and "attack" in line.subtypes
    return Paid(line, each.readied.nth if is_counted and each.readied else 1)


def check(
    scene: Scene,
    who: int,
    step: Step,
    stance: str | None = None,
    timing: Timing = "turn",
    before: Sequence[Step] = (),
    free: bool = False,
) -> Paid:
    """Return what an action would cost and count as, or raise an InputError that says why not.

    `stance` is taken just before it, and so are the free actions `before`. With `free`, the GM
    allows it unchecked, for no action or reaction.
    """
    each, step = scene[who], with_weapon(scene, who, step, timing)
    is_new_stance = stance not in (None, each.stance)
    taken = (*[Step(action=TAKE_STANCE, way=stance or "balanced")] * is_new_stance, *before, step)
    if is_new_stance and not scene.options.stances:
        raise InputError(NO_STANCES, rule="nord.optional-rules")
    if free:
        return Paid(_alone(scene, who, step, before), steps=taken)
    if timing != "turn" or step.row.group == "reaction":
        if is_new_stance:
            raise InputError(
                "A fighter can take a stance only on their own turn.", rule="nord.stance"
            )
        return _as_reaction(scene, who, step, timing)
    if scene.up != who and step.action == "identify-spell":
        refuse(conditions.why_not(each.conditions, step.row))
        return Paid(_alone(scene, who, step))
    if scene.up != who:
        raise InputError(f"It is not {each.name}'s turn.", rule="nord.turn")
    if len(each.actions) + len(taken) > MOST_STEPS:
        raise InputError(f"A turn can list at most {MOST_STEPS} actions, including free ones.")
    turn = turn_so_far(scene, who)
    for index, one in enumerate(taken):
        # A stance is followed by the readied action, and not by Ready itself.
        line = turn.add(one, tuple(later for later in taken[index + 1 :] if later != READY))
        refuse(next(iter(line.refusals), None))
    is_spared = line.readied and scene.options.readied_step == "no"
    nth = turn.attacks if "attack" in line.subtypes and not is_spared else 1
    part = turn.unfinished.paid if turn.unfinished and line.cost else None
    return Paid(line, nth, taken, part)


def why_not(
    scene: Scene, who: int, step: Step, stance: str | None = None, timing: Timing = "turn"
) -> str:
    """Return why a fighter cannot take an action now, or "" if they can."""
    try:
        check(scene, who, step, stance, timing)
    except InputError as error:
        return error.problems[0].text
    return ""


def pay(draft: Draft, who: int, paid: Paid, timing: Timing = "turn", free: bool = False) -> None:
    """Spend the actions or the reaction for something that `check` allowed."""
    step = paid.line.step
    for stance in (each.way for each in paid.steps if each.action == TAKE_STANCE):
        draft.change(who, stance=stance)
        draft.emit(events.StanceTaken(who=who, stance=stance))
    if step.weapon is not None:
        draft.change(who, weapon=step.weapon)
    if timing == "readied":
        draft.change(who, readied=None)
    if free:
        return
    if timing != "turn" or step.row.group == "reaction":
        spend_reaction(draft, who, timing if timing == "opportunity" else step.action)
    else:
        draft.change(who, actions=(*draft[who].actions, *paid.steps))


def carry_out(draft: Draft, who: int, line: Line, foe: int | None = None) -> None:
    """Make the changes that an action causes whatever it rolls, and report whom it provokes."""
    action, each = line.step.action, draft[who]
    for row in conditions.CONDITIONS.values():
        if row.started_by == action:
            harm.inflict(draft, who, row.id)
        elif row.ended_by == action:
            harm.end_condition(draft, who, row.id)
    if action in ("charge", "run"):
        draft.change(who, **{"has_charged" if action == "charge" else "has_run": True})
    certain = [each for each in line.provokes if each.rule != PROVOKES_ON_FAILURE]
    if any(remark.text == NEARBY for remark in certain):
        draft.emit(events.Provoked(who=each.id))
    elif certain and foe is not None:
        draft.emit(events.Provoked(who=each.id, foe=foe))


def is_strenuous(line: Line) -> bool:
    """Return whether an action is more than moving or a free action."""
    row = line.step.row
    is_moving = ("move" in line.subtypes and not row.roll) or row.id == "step"
    return not is_moving and row.group != "free"


def has_own_command(step: Step) -> bool:
    """Return whether an action rolls dice or takes a choice that `Act` has no room for."""
    return bool(roll_of(step)) or step.action in (*OWN_COMMANDS, READY.action, TAKE_STANCE)


def act(draft: Draft, who: int, step: Step, timing: Timing, free: bool) -> None:
    """Take an action that makes no roll here."""
    if has_own_command(step):
        raise InputError(f"{step.name} cannot be taken with the command Act. Use its own command.")
    paid = check(draft.scene, who, step, timing=timing, free=free)
    pay(draft, who, paid, timing, free)
    draft.emit(events.ActionTaken(who=who, step=step, timing=timing, paid=paid.part))
    if step.weapon is not None:
        draft.emit(events.WeaponTaken(who=who, weapon=draft[who].sheet.weapons[step.weapon].title))
    carry_out(draft, who, paid.line)
    if is_strenuous(paid.line) and not free:
        harm.strain(draft, who)


def ready(draft: Draft, who: int, step: Step, stance: str | None, trigger: str) -> None:
    """Pay for an action now, to take it later as a reaction."""
    if step.row.group not in ("basic", "advanced"):
        text = f"{step.row.name} cannot be readied: name another basic or advanced action."
        raise InputError(text, rule="nord.ready")
    paid = check(draft.scene, who, step, stance, before=[READY])
    pay(draft, who, paid)
    draft.change(who, readied=Readied(step=paid.line.step, nth=paid.nth, trigger=trigger))
    draft.emit(events.ActionReadied(who=who, step=step, trigger=trigger))
