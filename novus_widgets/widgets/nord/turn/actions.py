"""The forms for a turn's attacks, maneuvers and other actions."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import capital, counted, listed, percent, signed
from novus_widgets.dice.sources import Dice, Prompted
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import actions, commands
from novus_widgets.nord.encounter.attack_rolls import is_known, strike_of
from novus_widgets.nord.encounter.attack_setup import OpenAttack, Timing, Trick
from novus_widgets.nord.encounter.attacks import NATURAL_ATTACKS, planned, why_wait
from novus_widgets.nord.encounter.maneuvers import MAINTAIN
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.hit_points import Health
from novus_widgets.nord.steps import COST, Step
from novus_widgets.nord.tables import ACTIONS, GRIPS, STANCES
from novus_widgets.nord.turn_rules import roll_of
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Number
from novus_widgets.widgets.fields import in_force
from novus_widgets.widgets.nord.turn.actor import Actor, Offer

ATTACK, ESCAPE = Step(action="attack"), "escape-grapple"
_STEPS = [
    Step(action=row.id, way=way)
    for row in sorted(ACTIONS.values(), key=lambda row: row.name)
    if row.id not in (*actions.OWN_COMMANDS, actions.TAKE_STANCE, actions.READY.action)
    for way in (row.ways if row.needs_way else ("", *row.ways))
]
MANEUVERS = {s: f"{s.label} ({s.price})" for s in _STEPS if s.row.maneuver or s.action == ESCAPE}
OTHERS = {
    step: f"{step.label} ({step.row.price if step.row.group == 'reaction' else step.price})"
    for step in _STEPS
    if step not in MANEUVERS
}
TRICKS = {key: CONDITIONS[key].name for key in get_args(Trick)}


def reason(error: InputError) -> str:
    return capital(error.problems[0].text)


def why_no_stance(actor: Actor) -> str:
    if actor.scene.up != actor.who:
        return "A stance can be taken only on your own turn."
    step = Step(action=actions.TAKE_STANCE, way="defensive")
    refusals = actions.turn_so_far(actor.scene, actor.who).add(step, (ATTACK,)).refusals
    return refusals[0].text if refusals else ""


def chosen_stance(actor: Actor) -> str | None:
    """Return the stance that the next attack roll of the turn takes, if it takes one."""
    stance = actor.choices.stance
    return None if stance is None or why_no_stance(actor) else stance


def stance_control(actor: Actor) -> Content:
    if not (actor.scene.options.stances and actor.scene.up == actor.who and actor.me.can_act):
        return None
    names = {key: row.name for key, row in STANCES.items()}

    def choose(stance: str) -> None:
        actor.fields.edit({"stance": None if stance == actor.me.stance else stance})

    now = chosen_stance(actor) or actor.me.stance
    return Choice("Stance", names, now, choose, "buttons", disabled=why_no_stance(actor))


def with_stance(scene: Scene, who: int, stance: str | None) -> Scene:
    return scene.with_fighter(scene[who].replace(stance=stance)) if stance else scene


def odds_text(scene: Scene, rolls: list[OpenAttack], stance: str | None) -> str:
    """Return the bonus of each roll, and for a single one on a known target its chance."""
    scene = with_stance(scene, rolls[0].who, stance)
    strikes = [strike_of(scene, each) for each in rolls]
    bonuses = "/".join(signed(each.bonus) for each in strikes)
    has_odds = len(rolls) == 1 and is_known(scene, rolls[0])
    return f"{bonuses} · {percent(strikes[0].chance)}" if has_odds else bonuses


def offer(
    actor: Actor,
    key: str,
    name: str,
    step: Step,
    timing: Timing = "turn",
    is_primary: bool = False,
    foe: Combatant | None = None,
) -> Offer:
    """Return the button for any action but a spell, against `foe` or else the chosen target."""
    scene, who, target = actor.scene, actor.who, foe or actor.target
    try:
        if scene.attack:
            raise InputError(why_wait(scene))
        if not (roll_of(step) or step.action == ESCAPE):
            act = commands.Act(who=who, step=step, timing=timing)
            actions.check(scene, who, step, timing=timing, free=is_free(actor, act))
            return Offer(key, name, act, is_primary=is_primary)
        if step.row.spell:
            raise InputError("Cast it under Spells.")
        if target is None:
            raise InputError("Pick a target first.")
        attack = commands.Attack(
            who=who,
            foe=target.id,
            step=step,
            timing=timing,
            stance=chosen_stance(actor) if timing == "turn" and roll_of(step) else None,
            modifiers=actor.choices.modifiers,
            trick=actor.picked.get("trick") if step.action == "dirty-trick" else None,
        )
        _, rolls = planned(scene, attack.setup, attack.stance, free=is_free(actor, attack))
        label = f"{name} {odds_text(scene, rolls, attack.stance)}"
        return Offer(key, label, attack, is_primary=is_primary)
    except InputError as error:
        return Offer(key, name, why_not=reason(error))


def is_free(actor: Actor, command: commands.Action) -> bool:
    """Return whether the GM lets a command through unchecked."""
    return bool(getattr(actor.adjusted(command), "free", False))


def _attack_offers(actor: Actor) -> Iterator[Offer]:
    sheet, in_hand = actor.me.sheet, actor.me.in_hand
    for index in actions.usable_weapons(sheet):
        step, name = ATTACK.replace(weapon=index), sheet.weapons[index].title
        yield offer(actor, f"attack {index}", name, step, is_primary=index == in_hand)
    if len(sheet.natural_attacks) > 1:
        yield offer(actor, NATURAL_ATTACKS, "All natural weapons", Step(action=NATURAL_ATTACKS))
    if melee := actions.usable_weapons(sheet, melee_only=True):
        index = in_hand if in_hand in melee else melee[0]
        name = f"Charge, {sheet.weapons[index].title}" if len(sheet.weapons) > 1 else "Charge"
        yield offer(actor, "charge", name, Step(action="charge", weapon=index))


def attacks(actor: Actor) -> Blocks:
    """Yield the stance, the target, and a button for each weapon and for a charge."""
    yield Row([stance_control(actor), actor.target_control("ac")])
    yield actor.buttons(_attack_offers(actor), actor.target and actor.target.name)
    yield _grapple(actor)


def _grapple(actor: Actor) -> Blocks:
    """Yield the button that maintains or escapes a grapple, whoever the target is."""
    scene, me = actor.scene, actor.me
    if scene.up != me.id:
        return
    for other in (f for f in scene.fighters if f.id != UNSEEN and f.fighting):
        if me.holds == other.id and not me.has_kept_hold:
            key, name = MAINTAIN, f"Keep hold of {other.name}"
            note = "The grapple ends with this turn unless you keep hold. To pin, open Maneuvers."
        elif other.holds == me.id:
            key, name, note = ESCAPE, f"Escape from {other.name}", ""
        else:
            continue
        yield actor.buttons([offer(actor, key, name, Step(action=key), foe=other)], other.name)
        yield note and Text(note, quiet=True)


def _move_offers(actor: Actor) -> Iterator[Offer]:
    me = actor.me
    if me.unfinished:
        step = me.unfinished.step
        yield offer(actor, "go on", f"Go on: {step.name}", step)
    for row in (CONDITIONS[key] for key in me.conditions):
        if row.ended_by:
            yield offer(actor, row.ended_by, ACTIONS[row.ended_by].name, Step(action=row.ended_by))
    for key, name in (("walk", "Walk"), ("step", "Step")):
        yield offer(actor, key, name, Step(action=key))
    for index, weapon in enumerate(me.sheet.weapons):
        grip = GRIPS[weapon.grip]
        if index != me.in_hand and not (grip.natural or grip.unarmed):
            step = Step(action="draw-weapon", weapon=index)
            yield offer(actor, f"draw {index}", f"Draw {weapon.title}", step)
    if me.holds is not None and not actor.scene.attack:
        yield Offer("release", "Let go", commands.Release(who=me.id))


def _deed(step: Step) -> str:
    return f"{step.way} stance" if step.action == actions.TAKE_STANCE else step.name.lower()


def moves(actor: Actor) -> Blocks:
    """Yield the usual actions that roll nothing and are possible now, and the turn so far."""
    yield actor.buttons(each for each in _move_offers(actor) if each.command)
    if actor.scene.up == actor.who and (done := list(map(_deed, actor.me.actions))):
        yield Text(f"This turn: {listed(done)}.", quiet=True)


def dying_roll(actor: Actor, command: commands.Command) -> Offer:
    """Return the button for a command that makes the dying roll which the fighter owes."""
    health = Health(actor.scene.character(actor.who), actor.me.wounds)
    label = f"Roll to become stable {signed(total(health.stabilize_terms))}"

    def own_dice(dice: Dice) -> object:
        return health.after_dying_roll(Prompted(dice, actor.me.name))

    return Offer("Dying roll", label, command, is_primary=True, own_dice=own_dice)


def _ready_offer(actor: Actor, step: Step) -> Offer:
    scene, who = actor.scene, actor.who
    stance = chosen_stance(actor) if roll_of(step) else None
    try:
        actions.check(scene, who, step, stance, before=[actions.READY])
    except InputError as error:
        return Offer("ready", "Ready it", why_not=reason(error))
    command = commands.Ready(who=who, step=step, stance=stance)
    return Offer("ready", "Ready it, and end the turn", command, own_dice=lambda dice: None)


def _menu(actor: Actor, label: str, steps: dict[Step, str]) -> Blocks:
    """Yield a menu of actions, and the buttons that take or ready the chosen one."""
    picked, pick = actor.picked, partial(partial, actor.picked.__setitem__)
    step = picked.get(label)
    yield Row(Choice(label, steps, step, pick(label)))
    if not isinstance(step, Step):
        return
    if step.row.or_more:
        cost = picked.get(step.action, step.row.cost)
        limits = Whole(step.row.cost, COST.high)
        yield Row(Number("Actions that it takes", cost, pick(step.action), limits))
        step = step.replace(cost=cost)
    if step.action == "dirty-trick" and roll_of(step):
        options = {None: "The GM decides", **TRICKS}
        yield Row(Choice("It leaves the target", options, picked.get("trick"), pick("trick")))
    name = (
        step.name
        if step.row.group == "reaction"
        else f"{step.name} ({counted(step.price, 'action')})"
    )
    offers = [offer(actor, f"take {label}", name, step, is_primary=True)]
    offers += [_ready_offer(actor, step)] if step.row.group in ("basic", "advanced") else []
    yield actor.buttons(offers, (step, actor.target and actor.target.name))


def folds(actor: Actor) -> Blocks:
    """Yield the folds for maneuvers, other actions and modifiers, and the switch for real dice."""
    maneuvers: Content = [Row(actor.target_control("cmd")), _menu(actor, "Maneuver", MANEUVERS)]
    yield Fold("Maneuvers", Section("", maneuvers))
    yield Fold("Other actions", Section("", _menu(actor, "Another action", OTHERS)))
    yield Fold("Modifiers", actor.fields.modifiers(), on=in_force(actor.choices.modifiers))
    yield actor.fields("real_dice")
