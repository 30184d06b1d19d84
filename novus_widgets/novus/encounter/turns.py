"""The course of a round: surprise, initiative, whose turn it is, and what the end brings."""

from collections.abc import Collection, Iterable, Mapping

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import counted, listed, plain, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.weapons import LOADING
from novus_widgets.novus.encounter.actions import drop_multiple
from novus_widgets.novus.encounter.attacks import could_attack_again, owes_attacks
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.log_text import dice_text, roll_text, side_name
from novus_widgets.novus.encounter.scene import THIS_ROUND, Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.roster.party_roll import bonus_for
from novus_widgets.novus.round.initiative import Actor, roll_initiative
from novus_widgets.novus.round.order import (
    InitiativeRoll,
    Intent,
    Moment,
    declaring_order,
    resolving_order,
)
from novus_widgets.novus.round.surprise import MOST_GROUPS, Group, Surprise

_FRESH = {name: Combatant.model_fields[name].default for name in THIS_ROUND}


def best_perception(scene: Scene, side: str) -> int | None:
    ours = (each.sheet for each in scene.fighters if each.sheet.side == side and each.fighting)
    known = (bonus_for(sheet, "Perception") for sheet in ours)
    return max((bonus for bonus in known if bonus is not None), default=None)


def roll_surprise(draft: Draft, dice: Dice, ambushers: Collection[str] = ()) -> None:
    """Each side that is not lying in ambush rolls its best Perception."""
    if draft.round > 1 or draft.under_way:
        raise InputError("Surprise comes before the first initiative.", rule="surprise")
    scene = draft.scene
    best = {side: best_perception(scene, side) for side in sides(f.sheet for f in scene.fighters)}
    if not 2 <= len(best) <= MOST_GROUPS:
        raise InputError(
            f"Surprise takes 2 to {MOST_GROUPS} sides, and this fight has {len(best)}. "
            "Give the fighters sides, or mark each one as surprised.",
            rule="surprise",
        )
    groups = tuple(
        Group(name=side_name(side), perception=bonus or 0, ambush=side in ambushers)
        for side, bonus in best.items()
    )
    result = Surprise(groups=groups, rules=draft.rules).play(dice)
    for side, roll, surprised in zip(best, result.rolls, result.surprised, strict=True):
        told = f"Perception {roll_text(roll)}." if roll else "In ambush."
        if roll and best[side] is None:
            told += " No Perception is on their sheets, so +0 is assumed."
        draft.say(f"{side_name(side)}: {'surprised' if surprised else 'not surprised'}. {told}")
        for each in scene.fighters:
            if each.sheet.side == side:
                draft.change(each.id, surprised=surprised)


def start_round(
    draft: Draft, dice: Dice, called: Mapping[int, int] | None = None
) -> tuple[InitiativeRoll, ...]:
    """Roll initiative for all who are still fighting, but for those who `called` out a count."""
    if draft.under_way:
        raise InputError("This round has its initiative. Finish it first.", rule="initiative")
    rolling = [each for each in draft.fighters.values() if each.fighting]
    if not rolling:
        raise InputError("Nobody is left to roll initiative. Add or heal a fighter.")
    actors = [
        Actor(
            name=each.name,
            modifier=each.sheet.initiative + each.boost("initiative", draft.round),
            surprised=each.surprised,
            set_initiative=each.set_initiative and not each.surprised,
        )
        for each in rolling
    ]
    known = [(called or {}).get(each.id) for each in rolling]
    rolls = roll_initiative(draft.book, dice, actors, known)
    draft.say(f"Round {draft.round}: initiative.")
    for each, roll in sorted(zip(rolling, rolls, strict=True), key=lambda pair: pair[1].place):
        turn = "lost" if roll.loses_round else "waiting"
        ap = 0 if roll.loses_round else each.ap
        draft.change(
            each.id, count=roll.count, place=roll.place, turn=turn, ap=ap, set_initiative=False
        )
        draft.say(_initiative_text(roll, each.id in (called or ())))
    draft.under_way = True
    return rolls


def _initiative_text(roll: InitiativeRoll, is_called: bool) -> str:
    added = "".join(f", {name.lower()} {signed(value)}" for name, value in roll.terms if value)
    how = "called out" if is_called else (dice_text(roll.dice) if roll.dice else "set") + added
    text = f"{roll.name}: {roll.count} ({how})."
    if roll.tie_breaks:
        text += f" Tie-break: {listed([dice_text(each) for each in roll.tie_breaks], 'then')}."
    return text + (" Surprised, and loses the round." if roll.loses_round else "")


def _rolled(fighters: Iterable[Combatant]) -> tuple[list[Combatant], list[InitiativeRoll]]:
    counts = [(each.count, each) for each in fighters if each.count is not None]
    counts.sort(key=lambda pair: (-pair[0], pair[1].place))
    rolls = [
        InitiativeRoll(name=each.name, count=count, place=place, loses_round=each.turn == "lost")
        for place, (count, each) in enumerate(counts)
    ]
    return [each for _, each in counts], rolls


def declaring(fighters: Iterable[Combatant]) -> list[Combatant]:
    """Those who get to act this round, in the order that they say what they will do."""
    rolled, rolls = _rolled(each for each in fighters if each.fighting)
    return [rolled[index] for index in declaring_order(rolls)]


def acting(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    """Every turn of this round in order, with the later attacks that are still to come."""
    rolled, rolls = _rolled(fighters)
    intents = [
        Intent(1 + (each.turn == "extra"), each.hold_until, each.cancel_at) for each in rolled
    ]
    return [(rolled[moment.actor], moment) for moment in resolving_order(rolls, intents)]


def to_come(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    return [
        (each, moment)
        for each, moment in acting(each for each in fighters if each.turn != "done")
        if each.turn == "waiting" or moment.timing == "extra"
    ]


def cancel(draft: Draft, who: int, spared: int | None = None) -> None:
    """Drop what was declared, to do something else right now. `spared` was a melee attack's foe."""
    if refusal := why_no_cancel(draft.scene, who):
        raise InputError(refusal, rule="cancel-action")
    now = to_come(draft.fighters.values())[0][1].on
    what = "the declared action" if spared is None else f"a melee attack on {draft[spared].name},"
    draft.say(f"{draft[who].name} cancels {what} and acts now.")
    drop_multiple(draft, who)
    each = draft[who]
    if each.unfinished and each.carried and not each.actions:
        draft.say(f"{each.name} gives up last round's action, and has its {each.carried} AP back.")
        unloaded = each.unloaded or each.unfinished in LOADING
        draft.change(who, ap=each.ap + each.carried, carried=0, owed=0, unloaded=unloaded)
    draft.fighters[who] = draft[who].canceled(now or 0)
    draft.change(who, spared=spared)


def why_no_cancel(scene: Scene, who: int) -> str:
    each = scene[who]
    if each.count is None or each.turn == "done":
        return f"{each.name} has no declared action left to cancel."
    validator = scene.validator(who)
    if (
        fault := validator.cancel_refusal()
        if each.attacked or not each.shares
        else validator.inability
    ):
        return fault.text
    return f"{each.name} has canceled already." if each.cancel_at is not None else ""


def why_no_end(scene: Scene) -> str:
    if scene.up is None:
        return "It is nobody's turn. Roll initiative first."
    each = scene[scene.up]
    if each.turn == "extra" and owes_attacks(scene, each.id):
        return f"{each.name} must make the rest of the declared attacks while a foe stands."
    return ""


def end_turn(draft: Draft, free: bool = False, again: bool = False) -> None:
    """`again` keeps a place at the round's end for an attack that the weapon alone would not."""
    scene = draft.scene
    refusal = why_no_end(scene)
    if scene.up is None or (refusal and not free):
        raise InputError(refusal, rule="attack-order" if scene.up else "initiative")
    each = draft[scene.up]
    is_under_way = bool(each.shares and (each.struck or each.attacked))
    has_more = is_under_way or could_attack_again(scene, each.id, "brawling" if again else "weapon")
    if has_more and each.turn == "waiting" and each.cancel_at is None:
        verb = "attacks" if each.shares else "can attack"
        draft.change(each.id, turn="extra")
        draft.say(f"{each.name} {verb} again at the end of the round.")
    else:
        drop_multiple(draft, each.id)
        ruled = ", by the GM's ruling" if refusal else ""
        draft.say(f"{each.name}'s turn ends{ruled}.")
        finish_turn(draft, draft[each.id])


def finish_turn(draft: Draft, each: Combatant) -> None:
    """A turn is over, and counts against the conditions that last a number of turns."""
    left = {name: max(getattr(each, name) - 1, 0) for name in ("dazed", "stunned")}
    marks = [m.replace(turns=m.turns and m.turns - 1) for m in each.marks if m.turns not in (0, 1)]
    draft.change(each.id, turn="done", shares=(), marks=marks, **left)
    ended = [name for name in left if getattr(each, name) == 1]
    for name in (*ended, *(mark.name for mark in each.marks if mark.turns == 1)):
        if each.fighting:
            draft.say(f"{each.name} is no longer {name}.")


def settle(draft: Draft) -> None:
    """After any step: pass over those who cannot act, and end the round if nobody is left."""
    if not draft.under_way:
        return
    for each, _ in to_come(draft.fighters.values()):
        if each.can_act:
            draft.up = each.id
            return
        if draft[each.id].turn != "done":
            if each.fighting:
                draft.say(f"{each.name} is stunned and cannot act.")
                draft.change(each.id, ap=0)
            finish_turn(draft, each)
    _end_round(draft)


def _end_round(draft: Draft) -> None:
    draft.say(f"Round {draft.round} ends.")
    for each in list(draft.fighters.values()):
        if each.count is None and not each.fighting:
            finish_turn(draft, each)
        if each.bleeding and each.health != "dead":
            left = each.hits - each.bleeding
            draft.say(
                f"{each.name} bleeds for {counted(each.bleeding, 'hit')}: {plain(left)} left."
            )
            draft.set_hits(each.id, left)
        budget = draft.book.round.budget(each.hasted)
        draft.change(
            each.id,
            ap=max(budget - each.owed, 0),
            owed=max(each.owed - budget, 0),
            carried=min(each.owed, budget),
            unfinished=each.unfinished if each.owed else "",
            boosts=tuple(boost for boost in each.boosts if boost.round > draft.round),
            **_FRESH,
        )
    draft.round, draft.up, draft.under_way = draft.round + 1, None, False
