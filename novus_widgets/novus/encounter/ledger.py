"""Reads the steps of a Novus fight into the ledgers of a recap: the GM's, and the players'."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import BlowEntry, Cause, Ledger, Person, RollEntry
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.encounter import events as ev
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.visibility import MASK
from novus_widgets.novus.rolls.roll_result import NO_DICE, Throw
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.roster.fighters import sides

Steps = Sequence[Snapshot[Scene]]
# A "text" step is from a release with no events. One that is "carried over" copies the party's
# state from elsewhere, where its falls have been counted.
StepKind = Literal["play", "text", "carried over"]


def ledgers_of(steps: Steps, allies: Collection[str] = ()) -> tuple[Ledger, Ledger]:
    """Return the GM's ledger and the players'. `allies` names those whom the GM plays."""
    [side] = sides(each.sheet for step in steps for each in step.scene.fighters)[:1] or [""]
    characters = _characters(steps, side, allies)
    unhidden = {
        id(step.scene): {who for who in ours if step.scene[who].visibility != "hidden"}
        | {each.id for each in step.scene.absent}  # who may get First Aid between fights
        for step, ours in zip(steps, characters, strict=True)
    }
    seen = MASK.history(steps, lambda scene: unhidden[id(scene)])
    for_gm, for_players = _Reader(side, is_gm=True), _Reader(side, is_gm=False)
    for number, step in enumerate(steps):
        kind = _kind_of(step)
        for reader, its_step in ((for_gm, step), (for_players, seen[number])):
            reader.read(number, its_step, characters[number], kind)
            # A new name is that of a row in the party's file, which the players have.
            reader.ledger.renamed += _absent_renamed(steps[max(number - 1, 0)].scene, step)
    return for_gm.ledger, for_players.ledger


def _kind_of(step: Snapshot[Scene]) -> StepKind:
    if any(isinstance(event, ev.LoggedText) for event in step.events):
        return "text"
    is_carried = any(isinstance(event, ev.PartyUpdated | ev.Renamed) for event in step.events)
    return "carried over" if is_carried else "play"


def _absent_renamed(before: Scene, step: Snapshot[Scene]) -> list[tuple[str, str]]:
    absent = {each.name for each in before.absent}
    renamings = (event for event in step.events if isinstance(event, ev.Renamed))
    return [(event.before, event.after) for event in renamings if event.before in absent]


def _characters(steps: Steps, side: str, allies: Collection[str]) -> list[set[int]]:
    """Return the characters' ids after each step. They are those who joined on the party's side."""

    def joins_as_one(each: Combatant) -> bool:
        is_ours = each.row is not None or (each.side == side and not each.sheet.encounter)
        return is_ours and each.name not in allies

    found: list[set[int]] = []
    is_character: dict[int, bool] = {}
    for step in steps:
        is_character = {
            each.id: is_character.get(each.id, joins_as_one(each)) for each in step.scene.fighters
        }
        found.append({who for who, is_one in is_character.items() if is_one})
    return found


class _Reader:
    """Writes a ledger from one viewer's steps, which it is given in order."""

    def __init__(self, party_side: str, is_gm: bool) -> None:
        self.ledger = Ledger()
        self._party_side, self._is_gm = party_side, is_gm
        self._people: dict[int, Person] = {}  # by id, which a newcomer may get again
        self._hidden: dict[str, Person] = {}  # by name, those whom players may see again
        self._bleeding: dict[Person, Counter[Person]] = defaultdict(Counter)  # by who caused it
        self._before = Scene()
        # The rest is about the step that is being read.
        self._number, self._are_rules_known = 0, True
        self._attacker: Person | None = None
        self._attack_roll: int | None = None  # its index, if the present blow has dice of its own
        self._last_blow: dict[Person, BlowEntry] = {}
        self._standing: set[Person] = set()

    def read(
        self, number: int, step: Snapshot[Scene], characters: Collection[int], kind: StepKind
    ) -> None:
        before, after = self._before, step.scene
        self._number, self._are_rules_known = number, not step.notice
        self._attacker, self._attack_roll, self._last_blow = None, None, {}
        self._standing = {self._people[f.id] for f in before.fighters if f.fighting}
        self._meet(step, characters)
        for event in step.events:
            if (person := self._people.get(getattr(event, "who", UNSEEN))) is not None:
                self._read_roll(event, person)
                self._read_harm(event, person)
        if kind != "carried over":
            self._compare(after, is_text=kind == "text")
        if after.up is not None:
            self.ledger.rounds = max(self.ledger.rounds, after.round)
        self.ledger.has_text_steps |= kind == "text"
        self._before = after

    def _meet(self, step: Snapshot[Scene], characters: Collection[int]) -> None:
        """Note who has come, who has gone, and who has another name or side."""
        present = {each.id: each for each in step.scene.fighters if each.id != UNSEEN}
        left = {event.who for event in step.events if isinstance(event, ev.Left)}
        for who in self._people.keys() - present.keys():
            gone = self._people.pop(who)
            if not (self._is_gm or who in left):
                self._hidden[gone.name] = gone
        for who, each in present.items():
            is_character = who in characters
            person = self._people.get(who) or self._hidden.pop(each.name, None)
            if person is None or person.is_character != is_character:
                is_foe = not is_character and each.side != self._party_side
                person = Person([each.name], each.side, is_character, is_foe)
                self.ledger.people.append(person)
            if person.name != each.name:
                person.names.append(each.name)
            person.side, self._people[who] = each.side, person

    # Rolls

    def _read_roll(self, event: Event, person: Person) -> None:
        match event:
            case ev.AttackRolled(blow=blow, roll=roll):
                self._attacker, self._attack_roll = person, None
                if roll and blow != "dual":  # a Dual Strike uses the first blow's dice
                    target = self._people.get(event.foe)
                    self._attack_roll = len(self.ledger.rolls)
                    self._roll(person, "Attack", roll.dice, roll.total, True, target)
            case ev.AttackMissed() if self._attack_roll is not None:
                rolls = self.ledger.rolls
                rolls[self._attack_roll] = rolls[self._attack_roll]._replace(success=False)
            case ev.InitiativeRolled(source="dice", dice=Throw() as dice):
                self._roll(person, "Initiative", dice, event.count)
            case ev.InitiativeRolled(source="called out"):
                self._roll(person, "Initiative", NO_DICE, event.count)
            case ev.CheckRolled(roll=ev.Roll() as roll):
                self._roll(person, event.skill, roll.dice, roll.total, event.success)
            case ev.DodgeRolled(roll=ev.Roll() as roll):
                self._roll(person, "Dodge", roll.dice, roll.total, event.success)
            case ev.FirstAidRolled(roll=ev.Roll() as roll):
                self._roll(person, "First Aid", roll.dice, roll.total, event.success)
            case ev.BlockRolled(roll=ev.Roll() as roll):
                success = None if event.tn is None else roll.total >= event.tn
                self._roll(person, "Block", roll.dice, roll.total, success)
            case ev.EffectResolved(roll=ev.Roll() as roll):
                self._roll(person, event.save, roll.dice, roll.total, event.result == "resisted")

    def _roll(
        self,
        by: Person,
        purpose: str,
        throw: Throw,
        total: int,
        success: bool | None = None,
        target: Person | None = None,
    ) -> None:
        dice = throw.total if throw.chains else None
        odds = dice_odds(self._before.book) if throw.chains and self._are_rules_known else None
        when = self._number, self._before.round
        self.ledger.rolls.append(RollEntry(*when, by, purpose, target, dice, total, success, odds))

    # Damage and falls

    def _read_harm(self, event: Event, person: Person) -> None:
        match event:
            case ev.DamageTaken(cause="bleeding"):
                self._bleed(person, event)
            case ev.DamageTaken():
                by = self._attacker if event.cause == "attack" else None
                blow = self._blow(by, person, event.cause, event.damage, event.hits_left)
                blow.extras = event.boons
            case ev.EffectResolved(result="happened") if EFFECTS[event.effect].hurts:
                self._blow(None, person, "mishap", event.damage)
            case ev.EffectResolved(result="happened", effect="bleed") if self._attacker:
                self._bleeding[person][self._attacker] += event.amount
            case (
                ev.EffectResolved(result="happened", effect="death")
                | ev.HealthChanged(health="helpless" | "dead")
            ) if person in self._standing and person in self._last_blow:
                self._standing.remove(person)
                self._last_blow[person].dropped = True

    def _blow(
        self,
        by: Person | None,
        on: Person,
        cause: Cause,
        damage: int | None,
        hits_left: int | None = None,
    ) -> BlowEntry:
        blow = BlowEntry(self._number, self._before.round, by, on, cause, damage)
        if self._is_gm and damage is not None and hits_left is not None:
            blow.overkill = min(damage, max(-hits_left, 0))
        if by and by.side:  # a character whose side the GM has changed is still of the party
            blow.is_friendly = by.side == on.side or (by.is_character and on.is_character)
        self.ledger.blows.append(blow)
        self._last_blow[on] = blow
        return blow

    def _bleed(self, person: Person, event: ev.DamageTaken) -> None:
        """Share a round's bleeding among those who caused it. The latest cause comes last."""
        causes = self._bleeding[person] if person in self._standing else {}
        rest = event.damage
        shares: list[tuple[Person | None, int]] = []
        for by, amount in causes.items():
            shares.append((by, min(amount, rest)))
            rest -= shares[-1][1]
        hits = None if event.hits_left is None else event.hits_left + event.damage
        for cause, share in [(None, rest), *shares]:
            if share:
                hits = None if hits is None else hits - share
                self._blow(cause, person, "bleeding", share, hits)

    def _compare(self, after: Scene, is_text: bool) -> None:
        """Add what only the states tell: a text step's losses, and falls by the GM's ruling."""
        earlier = {each.id: each for each in self._before.fighters}
        for each in after.fighters:
            if each.id == UNSEEN or (was := earlier.get(each.id)) is None:
                continue
            person = self._people[each.id]
            has_fallen = person in self._standing and not each.fighting
            is_known = (self._is_gm or person.is_character) and was.sheet.hits == each.sheet.hits
            lost = was.hits - each.hits if is_text and is_known else 0
            if lost > 0 or has_fallen:
                cause: Cause = "unrecorded" if is_text else "ruling"
                self._blow(None, person, cause, lost if lost > 0 else None).dropped = has_fallen
            person.has_died = each.health == "dead" and (person.has_died or was.health != "dead")
            if not each.bleeding:
                self._bleeding.pop(person, None)
