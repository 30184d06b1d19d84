"""Draws a Novus fight: who is up, the order of acting and the log."""

from collections.abc import Callable

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import plain
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.combat.modifiers import CombatModifiers
from novus_widgets.novus.encounter import events as ev
from novus_widgets.novus.encounter.scene import LAST_COUNT, Combatant, Scene
from novus_widgets.novus.encounter.turn_order import declaring, in_order, remaining_turns
from novus_widgets.views.blocks import Answer, Items, Note, Pips, Section, Text
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.fight_order import SHOWN_AS, fighters_table
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.novus.events import event_lines
from novus_widgets.views.novus.party import PARTY_VIEW
from novus_widgets.views.novus.plan_text import plan_left
from novus_widgets.views.page import Blocks, Content

_TIMINGS = {"canceled": ", in place of a canceled action", "held": ", a held action"}
_STEP_NOUNS: dict[type, str] = {
    ev.InitiativeRolled: "initiative",
    ev.Declared: "declaration",
    ev.Canceled: "cancel",
    ev.Held: "hold",
    ev.HoldEnded: "end of holding",
    ev.TurnEnded: "end of turn",
    ev.AttacksPostponed: "end of turn",
    ev.ActionTaken: "action",
    ev.CheckRolled: "roll",
    ev.DodgeRolled: "Dodge",
    ev.FirstAidRolled: "First Aid",
    ev.MovedToDefense: "move of AB to DEF",
    ev.AttacksDeclared: "multiple attacks",
    ev.AttackTakenBack: "taking back an attack",
}


def headline(scene: Scene) -> Blocks:
    """Yield the round's number and who is up, and say if only one side is left."""
    detail = "Waiting for initiative" if scene.last_side is None else "The fight is over"
    if scene.up is not None:
        moments = (
            moment for each, moment in remaining_turns(scene.fighters) if each.id == scene.up
        )
        when = ""
        if moment := next(moments, None):
            is_last = moment.on in (None, LAST_COUNT)
            when = ", at the end of the round" if is_last else f" at initiative {moment.on}"
            when += _TIMINGS.get(moment.timing, "")
        detail = f"{scene[scene.up].name} is up{when}"
    yield Answer(f"Round {scene.round}", detail)
    if (side := scene.last_side) is not None:
        yield Note(f"Only one side is still fighting: {side_name(side)}.", "good")


def _number(number: int | None) -> str:
    return "–" if number is None else plain(number)


def _cells(scene: Scene, each: Combatant) -> dict[str, Content]:
    now = CombatModifiers(scene.rules, each.sheet, each.conditions_in(scene.round))
    return {
        "Fighter": each.name,
        "Side": side_name(each.sheet.side),
        "Count": _number(each.count),
        "Hits": PARTY_VIEW.hits_bar(each),
        "DEF": plain(total(now.defense_terms(foe_armed=True))),
        "AR": str(each.sheet.armor),
        "AP": Pips(each.ap, scene.book.round.budget(each.hasted)) if each.fighting else "–",
    }


def order_table(scene: Scene, controls: Callable[[Combatant], dict[str, Content]]) -> Content:
    """Return the fighters' table in acting order. `controls` replaces or adds cells by heading."""
    rows = [
        (
            each.id,
            _cells(scene, each) | controls(each),
            [*SHOWN_AS[each.visibility], *conditions(each, scene.round)],
        )
        for each in in_order(scene.fighters)
    ]
    return fighters_table(rows, scene.up)


def plans(scene: Scene) -> Content:
    """Return what is left of the declarations, and the order of declaring while that is open."""
    ordered = in_order(scene.fighters)
    left = [f"{each.name}: {plan}." for each in ordered if (plan := plan_left(scene, each))]
    names = scene.is_declaring and ", ".join(each.name for each in declaring(scene.fighters))
    order = names and Text(f"Declare in this order: {names}.", quiet=True)
    return bool(left or order) and Section("Declared", [Items(left), order])


def step_title(step: Snapshot[Scene]) -> str:
    """Return a few words for a step in which one of the party acted, or else ""."""
    who, noun = _actor_and_deed(step)
    return next((f"{each.name}'s {noun}" for each in step.scene.party if each.id == who), "")


def _actor_and_deed(step: Snapshot[Scene]) -> tuple[int | None, str]:
    events, attack = step.events, step.scene.attack
    if attack and all(isinstance(event, ev.DodgeRolled) for event in events):  # the target's own
        return attack.who, "unfinished attack"
    if rolled := next((event for event in events if isinstance(event, ev.AttackRolled)), None):
        return rolled.who, "attack"
    deeds = [
        (getattr(e, "who", None), _STEP_NOUNS[type(e)]) for e in events if type(e) in _STEP_NOUNS
    ]
    is_the_gms = any(isinstance(event, ev.RoundStarted) for event in events)
    return deeds[0] if len({who for who, _ in deeds}) == 1 and not is_the_gms else (None, "")


def fight_log(fight: FightHistory[Scene]) -> FightLog:
    """Return the log of a Novus fight."""
    shown = (ev.RoundStarted, ev.InitiativeRolled)
    opening = (ev.DodgeRolled, ev.ActionTaken, ev.AttacksDeclared)
    return FightLog(fight, event_lines, shown, (ev.AttackRolled,), opening)
