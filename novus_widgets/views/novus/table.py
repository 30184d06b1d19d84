"""Novus's words for what players may see of a fight."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import plain, signed
from novus_widgets.fight.events import Event
from novus_widgets.fight.visibility import UNSEEN, SeenStep
from novus_widgets.novus.combat.modifiers import CombatModifiers
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_progress import SeenBlow
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.encounter.turn_order import in_order, remaining_turns
from novus_widgets.novus.encounter.visibility import FightView, rough_state
from novus_widgets.novus.roster.party_roll import SAVES
from novus_widgets.views.blocks import Answer, Note
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.novus.events import event_lines
from novus_widgets.views.novus.party import PARTY_VIEW
from novus_widgets.views.novus.plan_text import plan_left
from novus_widgets.views.novus.roll_text import roll_text
from novus_widgets.views.page import Content
from novus_widgets.views.table import TableViews

_ROUTINE = (events.InitiativeRolled, events.TurnEnded, events.GroupActed)


class NovusViews(TableViews[FightView]):
    party_view = PARTY_VIEW

    def in_order(self, view: FightView) -> list[Combatant]:
        return in_order(view.fighters)

    def rough_state(self, each: Combatant) -> str:
        return rough_state(each)

    def details(self, view: FightView, each: Combatant) -> Iterator[str]:
        scene, sheet = view.scene, each.sheet
        yield ", ".join(conditions(each, scene.round))
        yield (plan := plan_left(scene, each)) and f"Declared: {plan}"
        if each.visibility == "revealed":
            now = CombatModifiers(scene.rules, sheet, each.conditions_in(scene.round))
            numbers = [
                f"DEF {plain(total(now.defense_terms(foe_armed=True)))}",
                f"AR {sheet.armor}",
            ]
            saves = ((name, sheet.at(field)) for name, field in SAVES.items())
            yield ", ".join(
                [*numbers, *(f"{name} {signed(n)}" for name, n in saves if n is not None)]
            )

    def next_up(self, view: FightView) -> Combatant | None:
        scene = view.scene
        later = (each for each, _ in remaining_turns(scene.fighters) if each.id != scene.up)
        return next((each for each in later if each.can_act), None)

    def up_text(self, view: FightView) -> str:
        scene = view.scene
        if scene.attack:
            return f"{scene[scene.attack.who].name} is attacking"
        if scene.up is None:
            return (
                "Initiative is being rolled" if scene.last_side is None else "Only one side is left"
            )
        return "It is the GM's turn" if scene.up == UNSEEN else f"{scene[scene.up].name} is up"

    def step_text(self, view: FightView, step: SeenStep) -> str:
        return _step_text(step, view.scene.has_started)

    def own_result(self, view: FightView, who: int) -> Content:
        for step in view.recent:
            for find in (_own_attack, _blows_taken, _own_roll):
                if result := find(step.events, who):
                    lines = " ".join(event_lines(result.events, step.names))
                    return Answer(result.headline, lines, "good" if result.is_good else "bad")
            told = (event for event in step.events if not isinstance(event, _ROUTINE))
            own = [e for e in told if who in (getattr(e, "who", None), getattr(e, "patient", None))]
            if own:
                return Note(" ".join(event_lines(own, step.names)))
        return None


TABLE_VIEWS = NovusViews()


def _step_text(step: SeenStep, has_started: bool) -> str:
    """Return a step in words, without the counts that the order of acting shows."""
    match step.events:
        case [events.Joined(), *_] if not has_started:
            return ""
        case [events.InitiativeRolled(who=who, count=count)]:
            return f"{step.names[who]} rolls {plain(count)} for initiative."
        case [events.RoundStarted(round=number), *rest]:
            told = [e for e in rest if not isinstance(e, events.InitiativeRolled) or e.loses_round]
            return " ".join([f"Round {number} begins.", *event_lines(told, step.names)])
    return " ".join(event_lines(step.events, step.names))


def blow_answer(blow: SeenBlow) -> Answer:
    """Return one roll of an unfinished attack."""
    detail = f"{roll_text(blow.roll, None)} against {blow.foe}"
    if not blow.is_hit:
        return Answer("Blocked" if blow.is_blocked else "Miss", detail, "bad")
    return Answer("Hit" if blow.damage is None else f"Hit for {blow.damage}", detail, "good")


class _Result(NamedTuple):
    headline: str
    is_good: bool
    events: Sequence[Event]  # those that tell of it


def _own_attack(happened: Sequence[Event], who: int) -> _Result | None:
    if not any(isinstance(e, events.AttackRolled) and e.who == who for e in happened):
        return None
    hits = (e for e in happened if isinstance(e, events.DamageTaken) and e.cause == "attack")
    dealt = [each.damage for each in hits]
    return _Result(f"Hit for {sum(dealt)}" if dealt else "No hit", bool(dealt), happened)


def _own_roll(happened: Sequence[Event], who: int) -> _Result | None:
    for event in (each for each in happened if getattr(each, "who", None) == who):
        match event:
            case events.DodgeRolled() | events.CheckRolled() | events.FirstAidRolled():
                return _Result("Success" if event.success else "Failure", event.success, [event])
            case events.InitiativeRolled(source="dice" | "set" | "called out"):
                return _Result(f"Initiative {plain(event.count)}", not event.loses_round, [event])
    return None


def _blows_taken(happened: Sequence[Event], who: int) -> _Result | None:
    taken = [e.damage for e in happened if isinstance(e, events.DamageTaken) and e.who == who]
    if taken:
        return _Result(f"You take {sum(taken)} damage", False, happened)
    is_attacked = any(isinstance(e, events.AttackRolled) and e.foe == who for e in happened)
    return _Result("You are not hit", True, happened) if is_attacked else None
