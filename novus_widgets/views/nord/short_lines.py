"""Short words for a step of a Nord fight, for the TV and the phones.

They only leave things out of the events that they are given, so they cannot show a secret.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.wording import counted, listed
from novus_widgets.fight.events import Event
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.turn_rules import roll_of
from novus_widgets.views.nord.events import Names, event_lines
from novus_widgets.views.nord.outcome import in_all

_NO_ROLL = {"face": None, "terms": ()}


@dataclass
class _Attacks:
    """Weapon attacks in a row by one fighter on one foe, and the damage that the foe took."""

    rolls: list[ev.AttackRolled]
    taken: list[ev.DamageTaken] = field(default_factory=list)

    def add(self, event: Event) -> bool:
        """Take in the next event if it belongs to these attacks. Return whether it did."""
        first = self.rolls[0]
        if isinstance(event, ev.DamageTaken) and (event.who, event.cause) == (first.foe, "attack"):
            self.taken.append(event)
        elif (roll := _settled_attack(event)) and (roll.who, roll.foe) == (first.who, first.foe):
            self.rolls.append(roll)
        else:
            return False
        return True

    def lines(self, names: Names) -> Iterator[str]:
        rolls = self.rolls
        known = [each for each in self.taken if each.damage is not None]
        if len(rolls) == 1:
            yield from event_lines([rolls[0].replace(damage=None) if known else rolls[0]], names)
        else:
            who, foe = (names.get(each, "Someone") for each in (rolls[0].who, rolls[0].foe))
            landed = sum(bool(each.hit) for each in rolls)
            criticals = sum(each.critical for each in rolls)
            critical = f", with {counted(criticals, 'critical')}" if criticals else ""
            yield f"{who} lands {landed} of {len(rolls)} attacks on {foe}{critical}."
            if (rolled := sum(each.damage or 0 for each in rolls)) and not known:
                yield f"Damage rolled: {rolled}."
            if effects := list(dict.fromkeys(each.effects for each in rolls if each.effects)):
                yield f"Also: {listed(effects)}."
        yield from event_lines([in_all(known)] if known[1:] else known, names)


def _settled_attack(event: Event) -> ev.AttackRolled | None:
    """Return an event if it is a weapon attack whose result the reader need not work out."""
    if not isinstance(event, ev.AttackRolled) or roll_of(event.step) not in ("weapon", "charge"):
        return None
    return None if event.hit is None or event.confirmation is not None else event


def _shortened(event: Event, reader: int | None) -> Event:
    """Return an event without its working. The reader's own rolls keep their die and bonus."""
    is_own = getattr(event, "who", None) == reader
    terms = getattr(event, "terms", ())
    summed = {"terms": (Term("bonus", total(terms)),) if terms else ()}
    roll = summed if is_own else _NO_ROLL
    match event:
        case ev.AttackRolled():
            again = event.confirmation if is_own and not event.critical else None
            return event.replace(
                **roll, confirmation=again, weapon="", damage_rolls=(), damage_terms=()
            )
        case ev.MagicRolled():
            again = event.confirmation if is_own and not event.critical else None
            return event.replace(**roll, confirmation=again)
        case ev.Reacted() if not is_own:
            return event.replace(**roll, ac_change=0, lowers_later_ac=False)
        case ev.Reacted() | ev.ConcentrationRolled() | ev.InitiativeRolled():
            return event.replace(**roll)
        case ev.DyingRolled():
            return event.replace(**summed)
        case ev.DamageTaken():  # every screen shows the hit points that are left
            return event.replace(hits_left=None, stopped=event.stopped if is_own else ())
    return event


def _grouped(events: Iterable[Event]) -> list[Event | _Attacks]:
    parts: list[Event | _Attacks] = []
    for event in events:
        if not (parts and isinstance(last := parts[-1], _Attacks) and last.add(event)):
            parts.append(_Attacks([roll]) if (roll := _settled_attack(event)) else event)
    return parts


def short_lines(events: Sequence[Event], names: Names, reader: int | None = None) -> list[str]:
    """Return a step in a few short lines. `reader` is the fighter whose player reads them."""
    parts = _grouped(_shortened(each, reader) for each in events)
    lines: list[str] = []
    for is_event, run in groupby(parts, lambda part: isinstance(part, Event)):
        if is_event:
            lines += event_lines([each for each in run if isinstance(each, Event)], names)
        else:
            lines += (x for each in run if isinstance(each, _Attacks) for x in each.lines(names))
    return lines
