"""The commands for the time between fights. They can name a member who sits the fight out."""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Amount, Bonus, Loose
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.party import NIGHTS
from novus_widgets.fight.party_changes import BringState, DropRow, GiveRow
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.encounter import party, rest
from novus_widgets.novus.encounter.commands.base import Command
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Care
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS


class EndFight(Command):
    """End the fight, whoever still stands. Wounds stay, and other conditions end."""

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.end_fight(draft)


class Rest(Command):
    fighters: Loose[tuple[Tally, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    nights: Annotated[int, NIGHTS] = 1

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.rest(draft, self.fighters, self.nights)


class GiveCare(Command):
    """Give First Aid between fights. Before a rest, it needs the healer's `ranks`."""

    who: Tally
    patient: Tally
    care: Care
    ranks: Amount | None = None
    called: Bonus | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        rolled = dice if self.called is None else self.called
        rest.give_care(draft, self.who, self.patient, self.care, self.ranks, rolled)


class ChangeParty(Command):
    """Rename a member, drop one, or bring the party's wounds from another fight."""

    change: GiveRow[Fighter] | DropRow | BringState[Combatant]

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.emit(self.change.make(party.RULES, draft))
