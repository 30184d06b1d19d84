"""Plain turns in a fight, and going on with whatever an attack's reaction interrupted."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.names import stem_of
from novus_widgets.nord.encounter import actions, attacks, turns
from novus_widgets.nord.encounter.attack_setup import OpenAttack, PlainRun
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.plain_turn import STAND_UP, PlainTurn, Target, plain_turn
from novus_widgets.nord.steps import Step


def group_of(scene: Scene, who: int) -> list[int]:
    """Return the ids of a fighter and of those of their kind whose turns come straight after."""
    first, group = scene[who], [who]
    for each in scene.in_order:
        if each.id == who or each.is_done or each.count is None or not each.fighting:
            continue
        if (each.side, stem_of(each.name)) != (first.side, stem_of(first.name)):
            break
        group.append(each.id)
    return group


def plain_targets(scene: Scene, who: int, wanted: int | None = None) -> list[int]:
    """Return the ids of the foes that a plain turn picks one of at random."""
    foes = [each.id for each in scene.standing_foes(who)]
    if wanted in foes:
        return [wanted]
    return foes[:1] if scene.targets == "in-order" else foes


def _pick(draft: Draft, who: int, dice: Dice) -> int | None:
    """Return the foe of the plain turn under way. Another is picked once that one is down."""
    assert draft.plain
    run = draft.plain
    if run.foe in draft.fighters and draft[run.foe].is_standing:
        return run.foe
    foes = plain_targets(draft.scene, who, run.wanted)
    foe = foes[0] if foes else None
    if len(foes) > 1:
        foe = foes[dice.throw(len(foes), f"{draft[who].name}'s target") - 1]
    draft.plain = run.replace(foe=foe)
    return foe


def plan(scene: Scene, who: int, foe: int, stance: str = "balanced") -> PlainTurn:
    """Return what a fighter would do to a foe with the rest of their turn."""
    target = Target.of(scene.character(foe), total(scene.ac_changes(foe)), scene[foe].has_run)
    turn = actions.turn_so_far(scene, who)
    is_late = scene.options.stance_timing == "first" and turn.attacks
    stance = scene[who].stance if turn.stance or is_late else stance
    left = actions.actions_left(scene, who)
    return plain_turn(scene.character(who), target, left, stance, turn.attacks)


def _begin(draft: Draft, who: int, dice: Dice) -> None:
    assert draft.plain
    draft.plain = draft.plain.replace(foe=None, steps=())
    if not draft[who].is_standing or (foe := _pick(draft, who, dice)) is None:
        return
    turn = plan(draft.scene, who, foe, draft.plain.stance)
    weapon = turn.attacks[0].weapon if turn.attacks else None
    steps = [Step(action=STAND_UP)] * turn.stands_up
    if turn.stance != draft[who].stance and turn.actions:
        steps.append(Step(action=actions.TAKE_STANCE, way=turn.stance))
    steps += [Step(action=a, weapon=weapon if a == "attack" else None) for a in turn.actions]
    draft.plain = draft.plain.replace(steps=steps)


def start(draft: Draft, run: PlainRun, whole_group: bool, dice: Dice) -> None:
    if draft.up is None:
        raise InputError("Nobody is up. Roll initiative first.")
    if run.wanted is not None and draft[run.wanted].side == draft[draft.up].side:
        raise InputError(f"{draft[run.wanted].name} is on the same side as {draft[draft.up].name}.")
    draft.plain = run.replace(group=group_of(draft.scene, draft.up)[1:] if whole_group else ())
    _begin(draft, draft.up, dice)


def _take_step(draft: Draft, who: int, dice: Dice) -> None:
    assert draft.plain
    step, *rest = draft.plain.steps
    stance = None
    if step.action == actions.TAKE_STANCE:
        stance, (step, *rest) = step.way, rest
    draft.plain = draft.plain.replace(steps=rest)
    # The GM may have changed anything while an attack was waiting.
    if actions.why_not(draft.scene, who, step, stance):
        return
    if step.action == STAND_UP:
        actions.act(draft, who, step, "turn", free=False)
    elif (foe := _pick(draft, who, dice)) is not None:
        attack = OpenAttack(who=who, foe=foe, step=step, waits=draft.plain.waits)
        attacks.declare(draft, attack, dice, stance)


def _next_roll(draft: Draft, dice: Dice) -> None:
    attack = draft.queue.pop(0)
    if draft.plain is None:
        attacks.make(draft, attack, dice)
        return
    if (foe := _pick(draft, attack.who, dice)) is not None:
        attacks.make(draft, attack.replace(foe=foe), dice)


def go_on(draft: Draft, dice: Dice) -> None:
    """Make the rolls in the queue and the rest of a plain turn, until an attack has to wait."""
    while draft.attack is None and (draft.queue or draft.plain):
        run, who = draft.plain, draft.up
        if draft.queue and not draft[draft.queue[0].who].fighting and run:
            draft.queue = []
        elif draft.queue:
            _next_roll(draft, dice)
        elif run and who is not None and run.steps:
            _take_step(draft, who, dice)
        elif run and who is not None:
            turns.end_turn(draft, who, dice)
            is_next = draft.up in run.group and draft.scene.last_side is None
            group = [each for each in run.group if each != draft.up]
            draft.plain = run.replace(group=group) if is_next else None
            if is_next and draft.up is not None:
                _begin(draft, draft.up, dice)
        else:
            draft.plain = None
