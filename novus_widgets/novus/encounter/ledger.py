"""Reads the steps of a Novus fight into the ledgers of a recap: the GM's, and the players'."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import Ledger, Person, RollEntry
from novus_widgets.fight.recap.reader import LedgerReader, StepKind
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.encounter import events as ev
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.visibility import MASK
from novus_widgets.novus.rolls.roll_result import NO_DICE, Throw
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.roster.fighters import sides


def ledgers_of(
    steps: Sequence[Snapshot[Scene]], allies: Collection[str] = ()
) -> tuple[Ledger, Ledger]:
    """Return the GM's ledger and the players'. `allies` names those whom the GM plays."""
    [side] = sides(each.sheet for step in steps for each in step.scene.fighters)[:1] or [""]
    return _Reader.ledgers_of(steps, side, allies)


class _Reader(LedgerReader[Scene]):
    mask = MASK
    left_event = ev.Left

    def __init__(self, party_side: str, is_gm: bool, empty: Scene) -> None:
        super().__init__(party_side, is_gm, empty)
        self._bleeding: dict[Person, Counter[Person]] = defaultdict(Counter)  # by who caused it
        # The rest is about the step that is being read.
        self._are_rules_known = True
        self._attacker: Person | None = None
        self._attack_roll: int | None = None  # its index, if the present blow has dice of its own

    @classmethod
    def joins_as_character(cls, each: Combatant, party_side: str) -> bool:
        return each.row is not None or (each.side == party_side and not each.sheet.encounter)

    @classmethod
    def kind_of(cls, step: Snapshot[Scene]) -> StepKind:
        is_text = any(isinstance(event, ev.LoggedText) for event in step.events)
        return "text" if is_text else super().kind_of(step)

    def unrecorded_loss(self, was: Combatant, now: Combatant, person: Person) -> int:
        is_known = (self.is_gm or person.is_character) and was.sheet.hits == now.sheet.hits
        return was.hits - now.hits if is_known else 0

    def read_events(self, step: Snapshot[Scene]) -> None:
        self._are_rules_known, self._attacker, self._attack_roll = not step.notice, None, None
        for event in step.events:
            if (person := self.people.get(getattr(event, "who", UNSEEN))) is not None:
                self._read_roll(event, person)
                self._read_harm(event, person)
        for each in step.scene.fighters:
            if each.id in self.people and not each.bleeding:
                self._bleeding.pop(self.people[each.id], None)

    # Rolls

    def _read_roll(self, event: Event, person: Person) -> None:
        match event:
            case ev.AttackRolled(blow=blow, roll=roll):
                self._attacker, self._attack_roll = person, None
                if roll and blow != "dual":  # a Dual Strike uses the first blow's dice
                    target = self.people.get(event.foe)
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
        odds = dice_odds(self.before.book) if throw.chains and self._are_rules_known else None
        when = self.number, self.before.round
        self.ledger.rolls.append(RollEntry(*when, by, purpose, target, dice, total, success, odds))

    # Damage and falls

    def _read_harm(self, event: Event, person: Person) -> None:
        match event:
            case ev.DamageTaken(cause="bleeding"):
                self._bleed(person, event)
            case ev.DamageTaken():
                by = self._attacker if event.cause == "attack" else None
                blow = self.blow(by, person, event.cause, event.damage, event.hits_left)
                blow.extras = event.boons
            case ev.EffectResolved(result="happened") if EFFECTS[event.effect].hurts:
                self.blow(None, person, "mishap", event.damage)
            case ev.EffectResolved(result="happened", effect="bleed") if self._attacker:
                self._bleeding[person][self._attacker] += event.amount
            case (
                ev.EffectResolved(result="happened", effect="death")
                | ev.HealthChanged(health="helpless" | "dead")
            ):
                self.falls(person)

    def _bleed(self, person: Person, event: ev.DamageTaken) -> None:
        """Share a round's bleeding among those who caused it. The latest cause comes last."""
        causes = self._bleeding[person] if person in self.standing else {}
        rest = event.damage
        shares: list[tuple[Person | None, int]] = []
        for by, amount in causes.items():
            shares.append((by, min(amount, rest)))
            rest -= shares[-1][1]
        hits = None if event.hits_left is None else event.hits_left + event.damage
        for cause, share in [(None, rest), *shares]:
            if share:
                hits = None if hits is None else hits - share
                self.blow(cause, person, "bleeding", share, hits)
