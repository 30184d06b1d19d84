"""Reads the steps of a Nord fight into the ledgers of a recap: the GM's, and the players'."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from novus_widgets.dice.distribution import Distribution
from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import Ledger, Person, RollEntry
from novus_widgets.fight.recap.reader import LedgerReader
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.nord import d20
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.encounter.visibility import MASK
from novus_widgets.nord.tables import MANEUVERS

ONE_D20 = Distribution.die(d20.SIDES)


def ledgers_of(steps: Sequence[Snapshot[Scene]]) -> tuple[Ledger, Ledger]:
    """Return the GM's ledger and the players'."""
    return _Reader.ledgers_of(steps, "party")


class _Aimed(NamedTuple):
    """A roll whose damage may follow. `rolled` is the damage before the target's protection."""

    by: Person
    rolled: int | None = None
    critical_with: tuple[str, ...] = ()
    is_halved: bool = False


class _Reader(LedgerReader[Scene]):
    mask = MASK
    left_event = ev.Left

    @classmethod
    def joins_as_character(cls, each: Any, party_side: str) -> bool:
        """An ally who has no sheet in the campaign is the GM's, and so are its numbers."""
        return each.row is not None

    def read_events(self, step: Snapshot[Scene]) -> None:
        self._aimed: dict[int, _Aimed] = {}  # by the target's id
        self._spell_damage: int | None = None
        self._doubling = 0
        for event in step.events:
            if (person := self.people.get(getattr(event, "who", UNSEEN))) is not None:
                self._read_roll(event, person)
                self._read_harm(event, person)

    def _read_roll(self, event: Event, person: Person) -> None:
        match event:
            case ev.AttackRolled():
                maneuver = MANEUVERS.get(event.step.row.maneuver)
                purpose, foe = maneuver.name if maneuver else "Attack", self.people.get(event.foe)
                self._roll(person, purpose, event.face, event.total, event.hit, foe)
            case ev.MagicRolled():
                foe = self.people.get(event.foe)
                self._roll(person, "Magic attack", event.face, event.total, event.success, foe)
            case ev.InitiativeRolled():
                self._roll(person, "Initiative", event.face, event.count)
            case ev.Reacted(face=int(face)):
                self._check(person, event.reaction.title(), face, event.terms, event.success)
            case ev.ConcentrationRolled(face=int(face)):
                self._check(person, "Concentration", face, event.terms, event.success)
            case ev.DyingRolled(face=int(face)):
                self._check(person, "Becoming stable", face, event.terms, event.is_stable)

    def _check(self, by: Person, purpose: str, face: int, terms: ev.Terms, success: bool) -> None:
        self._roll(by, purpose, face, face + sum(term.value for term in terms), success)

    def _roll(
        self,
        by: Person,
        purpose: str,
        face: int | None,
        total: int,
        success: bool | None = None,
        target: Person | None = None,
    ) -> None:
        when, odds = (self.number, self.before.round), None if face is None else ONE_D20
        self.ledger.rolls.append(RollEntry(*when, by, purpose, target, face, total, success, odds))

    def _read_harm(self, event: Event, person: Person) -> None:
        match event:
            case ev.AttackRolled(hit=True):
                critical = (event.weapon or "Attack",) * event.critical
                self._aimed[event.foe] = _Aimed(person, event.damage, critical)
            case ev.MagicRolled():
                critical = ("Spell",) * event.critical
                self._aimed[event.foe] = _Aimed(person, None, critical, not event.success)
            case ev.SpellDamageRolled(is_doubling=True):
                self._doubling = event.roll.total
            case ev.SpellDamageRolled():
                self._spell_damage = event.roll.total
            case ev.DamageTaken():
                self._damage(event, person)
            case ev.Dropped(is_up=False):
                self.falls(person)

    def _damage(self, event: ev.DamageTaken, person: Person) -> None:
        aimed = self._aimed.pop(event.who, None) if event.cause in ("attack", "spell") else None
        # What got through would tell of a foe's protection, so players have only what they rolled.
        damage = self._rolled(aimed) if aimed and event.damage is None else event.damage
        blow = self.blow(aimed.by if aimed else None, person, event.cause, damage, event.hits_left)
        blow.extras = aimed.critical_with if aimed else ()
        if blow.overkill:  # nonlethal damage takes no hit points
            blow.overkill = min(blow.overkill, (damage or 0) - event.nonlethal)

    def _rolled(self, aimed: _Aimed) -> int | None:
        if aimed.rolled is not None or self._spell_damage is None:
            return aimed.rolled
        whole = self._spell_damage + self._doubling * bool(aimed.critical_with)
        return whole // 2 if aimed.is_halved else whole
