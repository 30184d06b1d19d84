"""Each character's totals over several fights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from novus_widgets.fight.recap.ledger import BlowEntry, Ledger, Person, RollEntry
from novus_widgets.fight.recap.luck import Luck, luck_of


@dataclass
class Totals:
    """What one character did and suffered. `dealt` and `dropped` leave out blows on allies."""

    name: str
    fights: int = 0
    is_recorded: bool = False  # False if all that is known of them is `taken` and `falls`
    dealt: int = 0
    overkill: int = 0
    friendly_fire: int = 0
    taken: int = 0
    falls: int = 0
    has_died: bool = False
    dropped: list[str] = field(default_factory=list)
    extras: Counter[str] = field(default_factory=Counter)
    hardest_blow: BlowEntry | None = None
    rolls: list[RollEntry] = field(default_factory=list)

    @property
    def best_roll(self) -> RollEntry | None:
        """The roll with the highest dice, before any bonus. Of equal ones, it is the first."""
        thrown = (roll for roll in self.rolls if roll.dice is not None)
        return max(thrown, key=lambda roll: roll.dice or 0, default=None)

    @property
    def luck(self) -> Luck | None:
        return luck_of(self.rolls)

    def credit(self, blow: BlowEntry) -> None:
        damage = blow.damage or 0
        self.extras.update(blow.extras)
        if blow.is_friendly:
            self.friendly_fire += damage
            return
        self.dealt += damage
        self.overkill += blow.overkill or 0
        self.dropped += [blow.on.name] * blow.dropped
        hardest = self.hardest_blow.damage or 0 if self.hardest_blow else 0
        if blow.cause in ("attack", "spell") and damage > hardest:
            self.hardest_blow = blow


def latest_names(ledgers: Sequence[Ledger]) -> dict[Person, str]:
    """Return everyone's name. For a character it follows any renaming in a later fight."""
    names: dict[Person, str] = {}
    renamed: dict[str, str] = {}
    for ledger in reversed(ledgers):
        for before, after in reversed(ledger.renamed):
            renamed[before] = renamed.get(after, after)
        earlier: dict[str, str] = {}
        for each in reversed(ledger.people):
            if each.is_character:
                names[each] = earlier.get(each.name) or renamed.get(each.name, each.name)
                earlier[each.names[0]] = names[each]
            else:
                names[each] = each.name
        renamed |= earlier
    return names


def totals_of(ledgers: Sequence[Ledger]) -> list[Totals]:
    """Return the totals of each character, in the order in which they first appear."""
    names = latest_names(ledgers)
    by_name: dict[str, Totals] = {}
    for ledger in ledgers:
        rows = {
            each: by_name.setdefault(names[each], Totals(names[each]))
            for each in ledger.people
            if each.is_character
        }
        for name in {row.name for row in rows.values()}:
            by_name[name].fights += 1
            by_name[name].is_recorded |= not ledger.is_only_text
        for person, row in rows.items():
            row.has_died |= person.has_died
        for roll in ledger.rolls:
            if roll.by in rows:
                rows[roll.by].rolls.append(roll)
        for blow in ledger.blows:
            if blow.by in rows:
                rows[blow.by].credit(blow)
            if blow.on in rows:
                rows[blow.on].taken += blow.damage or 0
                rows[blow.on].falls += blow.dropped
    return list(by_name.values())
