"""Shows one player a step of a Nord fight: a headline, a few words, and the rest in a fold."""

from collections.abc import Mapping, Sequence

from novus_widgets.core.wording import capital, plain
from novus_widgets.fight.events import Event
from novus_widgets.fight.visibility import fighters_named
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.turn_rules import roll_of
from novus_widgets.views.blocks import Answer, Fold, Note, Text, Tone
from novus_widgets.views.nord.events import event_lines
from novus_widgets.views.nord.short_lines import short_lines
from novus_widgets.views.page import Content

Headline = tuple[str, Tone]
_ROUTINE = (ev.TurnEnded, ev.TurnGiven, ev.RoundStarted, ev.Joined, ev.InitiativeCalled)


def own_result(happened: Sequence[Event], names: Mapping[int, str], who: int) -> Content:
    """Return a step as one fighter's player reads it, or None if it does not concern them."""
    told = [each for each in happened if not isinstance(each, _ROUTINE)]
    for find in (_attacks_made, _spell_cast, _attacks_met, _own_roll):
        if found := find(told, who):
            if find in (_attacks_met, _own_roll):  # a plain turn's step may hold others' blows
                told = [each for each in told if who in fighters_named(each)]
            short = _joined(short_lines(told, names, who))
            full = _joined(event_lines(told, names))
            details = full != short and Fold("Dice and modifiers", Text(full))
            return [Answer(found[0], short, found[1]), details]
    words = _joined(short_lines([each for each in told if who in fighters_named(each)], names, who))
    return Note(words) if words else None


def _joined(lines: Sequence[str]) -> str:
    return " ".join(map(capital, lines))


def _to_call_out(totals: Sequence[int]) -> Headline:
    return f"Total{'s' * (len(totals) > 1)} {', '.join(map(plain, totals))}", "info"


def _attacks_made(happened: Sequence[Event], who: int) -> Headline | None:
    rolls = [e for e in happened if isinstance(e, ev.AttackRolled) and e.who == who]
    if not rolls:
        return None
    if any(each.hit is None for each in rolls):
        return _to_call_out([each.total for each in rolls])
    hits = [each for each in rolls if each.hit]
    if roll_of(rolls[0].step) in ("", "cmd", "aid"):
        return ("Success", "good") if hits else ("Failure", "bad")
    if not hits:
        return "Parried" if rolls[0].parried else "Miss", "bad"
    taken = [e.damage for e in happened if isinstance(e, ev.DamageTaken) and e.who == hits[0].foe]
    hit = "Critical hit" if any(each.critical for each in hits) else "Hit"
    if taken and None not in taken:
        return f"{hit} for {sum(filter(None, taken))}", "good"
    rolled = sum(each.damage or 0 for each in hits)  # the target's protection is not known
    return f"{hit}: {rolled} damage rolled" if rolled else hit, "good"


def _spell_cast(happened: Sequence[Event], who: int) -> Headline | None:
    if any(
        isinstance(e, ev.ConcentrationRolled) and e.who == who and not e.success for e in happened
    ):
        return "Spell lost", "bad"
    rolls = [e for e in happened if isinstance(e, ev.MagicRolled) and e.who == who]
    if not rolls:
        return None
    if any(each.success is None for each in rolls):
        return _to_call_out([each.total for each in rolls])
    affected = sum(bool(each.success) for each in rolls)
    one = "Full effect" if affected else "Resisted"
    several = f"{affected} of {len(rolls)} affected in full"
    return several if rolls[1:] else one, "good" if affected else "bad"


def _attacks_met(happened: Sequence[Event], who: int) -> Headline | None:
    taken = sum(e.damage or 0 for e in happened if isinstance(e, ev.DamageTaken) and e.who == who)
    rolls = [e for e in happened if isinstance(e, ev.AttackRolled) and e.foe == who]
    rolls = [each for each in rolls if roll_of(each.step) != "aid"]
    spells = [e for e in happened if isinstance(e, ev.MagicRolled) and e.foe == who]
    if not (rolls or spells):
        return None
    if taken:
        return f"You take {taken} damage", "bad"
    if any(each.hit for each in rolls) or any(each.success for each in spells):
        return "You are hit", "bad"
    return "Parried" if any(each.parried for each in rolls) else "You are not hit", "good"


def _own_roll(happened: Sequence[Event], who: int) -> Headline | None:
    for event in (each for each in happened if getattr(each, "who", None) == who):
        match event:
            case ev.InitiativeRolled():
                return f"Initiative {plain(event.count)}", "info"
            case ev.DyingRolled():
                return ("Stable", "good") if event.is_stable else ("Not stable", "bad")
            case ev.CounterspellRolled():
                return ("Countered", "good") if event.countered else ("Not countered", "bad")
            case ev.Reacted():
                return ("Parried", "good") if event.success else ("Not parried", "bad")
    return None
