"""Sums up one step of a Nord fight for the GM, in a few words and without its dice."""

from collections.abc import Iterator, Sequence

from novus_widgets.core.wording import counted, listed, plain
from novus_widgets.fight.events import Event
from novus_widgets.nord.encounter import events as ev
from novus_widgets.views.nord.events import Names, event_text

_TOLD_IN_FULL = (ev.ConditionSet, ev.ManeuverWorked, ev.MishapRolled, ev.Provoked, ev.AttacksLeft)


def _rolls(rolls: Sequence[ev.AttackRolled], names: Names) -> Iterator[str]:
    if len(rolls) > 1:
        yield f"{sum(bool(each.hit) for each in rolls)} of {counted(len(rolls), 'attack')} landed."
    elif rolls:
        roll = rolls[0]
        made, missed = ("A success", "A failure") if roll.step.row.maneuver else ("A hit", "A miss")
        verdict = "A critical hit" if roll.critical else made if roll.hit else missed
        yield f"{'Parried' if roll.parried else verdict}, with a total of {plain(roll.total)}."
    effects = (f"{e.effects} on {names.get(e.foe, 'someone')}" for e in rolls if e.effects)
    if also := list(dict.fromkeys(effects)):
        yield f"Also: {listed(also)}."


def in_all(taken: Sequence[ev.DamageTaken]) -> ev.DamageTaken:
    """Return several amounts of damage to one fighter as one event."""
    sums = {name: sum(each.at(name) or 0 for each in taken) for name in ("damage", "nonlethal")}
    return taken[-1].replace(**sums, cause="other", stopped=())


def _harm(events: Sequence[Event], names: Names) -> Iterator[str]:
    """Yield all the damage that each fighter took, and the state that it left them in."""
    taken = [each for each in events if isinstance(each, ev.DamageTaken)]
    states = {each.who: each for each in events if isinstance(each, ev.HealthChanged)}
    for who in dict.fromkeys(each.who for each in taken):
        yield event_text(in_all([each for each in taken if each.who == who]), names)
        if who in states:
            yield event_text(states[who], names)


def outcome_text(events: Sequence[Event], names: Names) -> str:
    """Return the result of a step's attacks and spells for the GM, or "" if it had none."""
    rolls = [each for each in events if isinstance(each, ev.AttackRolled)]
    magic = [each for each in events if isinstance(each, ev.MagicRolled)]
    if not (rolls or magic):
        return ""
    worked = [names[each.foe] for each in magic if each.success]
    spell = [f"The spell succeeds on {listed(worked) or 'nobody'}."] * bool(magic)
    rest = (event_text(each, names) for each in events if isinstance(each, _TOLD_IN_FULL))
    bare = (
        e.replace(face=None, ac_change=0, lowers_later_ac=False)
        for e in events
        if isinstance(e, ev.Reacted)
    )
    reactions = (event_text(each, names) for each in bare)
    parts = (*reactions, *_rolls(rolls, names), *spell, *_harm(events, names), *dict.fromkeys(rest))
    return " ".join(filter(None, parts))
