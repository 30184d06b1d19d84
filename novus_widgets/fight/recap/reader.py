"""Reads the steps of any game's fight into the ledgers of a recap: the GM's, and the players'."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic, Literal

from novus_widgets.fight.events import Event, PartyUpdated, Renamed
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import BlowEntry, Cause, Ledger, Person
from novus_widgets.fight.scene import AnyScene, Participant
from novus_widgets.fight.visibility import UNSEEN, Mask

# A "text" step is from a release with no events. One that is "carried over" copies the party's
# state from elsewhere, where its falls have been counted.
StepKind = Literal["play", "text", "carried over"]


class LedgerReader(Generic[AnyScene]):
    """Writes a ledger from one viewer's steps, which it is given in order.

    It follows who is in the fight, and who falls by a ruling. A game's subclass reads its events.
    """

    mask: ClassVar[Mask[Any]]
    left_event: ClassVar[type[Event]]  # has `who`

    def __init__(self, party_side: str, is_gm: bool, empty: AnyScene) -> None:
        self.ledger = Ledger()
        self.party_side, self.is_gm = party_side, is_gm
        self.people: dict[int, Person] = {}  # by id, which a newcomer may get again
        self._hidden: dict[str, Person] = {}  # by name, those whom players may see again
        self.before = empty
        # The rest is about the step that is being read.
        self.number = 0
        self.last_blow: dict[Person, BlowEntry] = {}
        self.standing: set[Person] = set()

    def read_events(self, step: Snapshot[AnyScene]) -> None:
        """Add a step's rolls and blows to the ledger."""
        raise NotImplementedError

    def unrecorded_loss(self, was: Any, now: Any, person: Person) -> int:
        """Return the hits that a fighter lost in a text step, if this viewer may know that."""
        return 0

    @classmethod
    def joins_as_character(cls, each: Any, party_side: str) -> bool:
        return each.row is not None or each.side == party_side

    @classmethod
    def kind_of(cls, step: Snapshot[AnyScene]) -> StepKind:
        carried = PartyUpdated, Renamed
        return "carried over" if any(isinstance(e, carried) for e in step.events) else "play"

    @classmethod
    def ledgers_of(
        cls, steps: Sequence[Snapshot[Any]], party_side: str, allies: Collection[str] = ()
    ) -> tuple[Ledger, Ledger]:
        """Return the GM's ledger and the players'. `allies` names those whom the GM plays."""
        characters = cls._characters(steps, party_side, allies)
        unhidden = {
            id(step.scene): {who for who in ours if step.scene[who].visibility != "hidden"}
            | {each.id for each in step.scene.absent}  # who may be tended between fights
            for step, ours in zip(steps, characters, strict=True)
        }
        seen = cls.mask.history(steps, lambda scene: unhidden[id(scene)])
        empty = type(steps[0].scene)()
        for_gm, for_players = cls(party_side, True, empty), cls(party_side, False, empty)
        for number, step in enumerate(steps):
            kind = cls.kind_of(step)
            renamed = cls._absent_renamed(steps[max(number - 1, 0)].scene, step)
            for reader, its_step in ((for_gm, step), (for_players, seen[number])):
                reader._read(number, its_step, characters[number], kind)
                # A new name is that of a row in the party's file, which the players have.
                reader.ledger.renamed += renamed
        return for_gm.ledger, for_players.ledger

    @classmethod
    def _absent_renamed(cls, before: AnyScene, step: Snapshot[AnyScene]) -> list[tuple[str, str]]:
        absent = {each.name for each in before.absent}
        renamings = (event for event in step.events if isinstance(event, Renamed))
        return [(e.before, e.after) for e in renamings if e.before in absent]

    @classmethod
    def _characters(
        cls, steps: Sequence[Snapshot[AnyScene]], side: str, allies: Collection[str]
    ) -> list[set[int]]:
        """Return the ids of the players' characters after each step, judged by how each joined."""
        found: list[set[int]] = []
        is_one: dict[int, bool] = {}
        for step in steps:
            is_one = {
                f.id: is_one.get(f.id, cls.joins_as_character(f, side) and f.name not in allies)
                for f in step.scene.fighters
            }
            found.append({who for who in is_one if is_one[who]})
        return found

    def _read(
        self, number: int, step: Snapshot[AnyScene], characters: Collection[int], kind: StepKind
    ) -> None:
        self.number, self.last_blow, after = number, {}, step.scene
        self.standing = {self.people[f.id] for f in self.before.fighters if self._stands(f)}
        self._meet(step, characters)
        self.read_events(step)
        if kind != "carried over":
            self._compare(after, is_text=kind == "text")
        if after.up is not None:
            self.ledger.rounds = max(self.ledger.rounds, after.round)
        self.ledger.has_text_steps |= kind == "text"
        self.before = after

    def _stands(self, each: Participant) -> bool:
        return each.id != UNSEEN and each.fighting

    def _meet(self, step: Snapshot[AnyScene], characters: Collection[int]) -> None:
        """Note who has come, who has gone, and who has another name or side."""
        present = {each.id: each for each in step.scene.fighters if each.id != UNSEEN}
        left = {event.at("who") for event in step.events if isinstance(event, self.left_event)}
        for who in self.people.keys() - present.keys():
            gone = self.people.pop(who)
            if not (self.is_gm or who in left):
                self._hidden[gone.name] = gone
        for who, each in present.items():
            is_character = who in characters
            person = self.people.get(who) or self._hidden.pop(each.name, None)
            if person is None or person.is_character != is_character:
                is_foe = not is_character and each.side != self.party_side
                person = Person([each.name], each.side, is_character, is_foe)
                self.ledger.people.append(person)
            if person.name != each.name:
                person.names.append(each.name)
            person.side, self.people[who] = each.side, person

    def blow(
        self,
        by: Person | None,
        on: Person,
        cause: Cause,
        damage: int | None,
        hits_left: int | None = None,
    ) -> BlowEntry:
        """Add a blow to the ledger, and return it."""
        blow = BlowEntry(self.number, self.before.round, by, on, cause, damage)
        if self.is_gm and damage is not None and hits_left is not None:
            blow.overkill = min(damage, max(-hits_left, 0))
        if by and by.side:  # a character whose side the GM has changed is still of the party
            blow.is_friendly = by.side == on.side or (by.is_character and on.is_character)
        self.ledger.blows.append(blow)
        self.last_blow[on] = blow
        return blow

    def falls(self, person: Person) -> None:
        """Note that this step's last blow on someone has dropped them, if they still stood."""
        if person in self.standing and person in self.last_blow:
            self.standing.remove(person)
            self.last_blow[person].dropped = True

    def _compare(self, after: AnyScene, is_text: bool) -> None:
        """Add what only the states tell: a text step's losses, and falls by the GM's ruling."""
        earlier = {each.id: each for each in self.before.fighters}
        for each in after.fighters:
            if each.id == UNSEEN or (was := earlier.get(each.id)) is None:
                continue
            person = self.people[each.id]
            has_fallen = person in self.standing and not each.fighting
            lost = self.unrecorded_loss(was, each, person) if is_text else 0
            if lost > 0 or has_fallen:
                cause: Cause = "unrecorded" if is_text else "ruling"
                self.blow(None, person, cause, lost if lost > 0 else None).dropped = has_fallen
            person.has_died = each.health == "dead" and (person.has_died or was.health != "dead")
