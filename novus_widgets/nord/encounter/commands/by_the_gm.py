"""The commands for the GM's rulings, and for the time between fights."""

from typing import Annotated, Any

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Flag, Loose
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.fight.party import NIGHTS
from novus_widgets.fight.party_changes import BringState, DropRow, GiveRow
from novus_widgets.fight.scene import Visibility
from novus_widgets.fight.targets import Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import ConditionId
from novus_widgets.nord.encounter import events, harm, hurt_box, party, rest, rulings
from novus_widgets.nord.encounter.attack_setup import Tally
from novus_widgets.nord.encounter.commands.base import Command
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import MOST_FIGHTERS, Combatant, Side
from novus_widgets.nord.fields import Options

HitPoints = Annotated[int, hurt_box.AMOUNT]
Some = Annotated[Loose[tuple[Tally, ...]], Field(min_length=1, max_length=MOST_FIGHTERS)]


class Hurt(Command):
    """Deal damage by hand, as for a fall. Protection takes nothing off it."""

    who: Tally
    hits: HitPoints
    nonlethal: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        harm.hurt(draft, self.who, self.hits, nonlethal=self.hits * self.nonlethal)


class Heal(Command):
    """Restore hit points. Magical healing also stops bleeding."""

    who: Tally
    hits: HitPoints
    magical: Flag = True

    def run(self, draft: Draft, dice: Dice) -> None:
        harm.heal(draft, self.who, self.hits, self.magical)


class SetCondition(Command):
    """Give a condition for some `rounds`, or with None until it is ended. 0 ends it."""

    who: Tally
    condition: ConditionId
    rounds: Amount | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        hurt_box.set_condition(draft, self.who, self.condition, self.rounds)


class HurtBoxEntry(Command):
    """Do what the GM typed for these fighters, such as "7 fire", "temp 5" or "shaken 2"."""

    fighters: Some
    text: str

    def run(self, draft: Draft, dice: Dice) -> None:
        hurt_box.run(draft, self.fighters, self.text)


class Overrule(Command):
    """Set a fighter's fields by path, such as {"wounds.damage": 3, "sheet.armor": 6}."""

    who: Tally
    changes: Annotated[Loose[tuple[tuple[str, Any], ...]], FROM_MAPPING]

    def run(self, draft: Draft, dice: Dice) -> None:
        with draft.including_absent():
            rulings.overrule(draft, self.who, dict(self.changes))


class Join(Command):
    """Add fighters. In a fight that is under way, they roll initiative at once."""

    fighters: Loose[tuple[Character, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    side: Side = "foes"
    visibility: Visibility = "seen"

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.join_late(draft, self.fighters, self.side, self.visibility, dice)


class Remove(Command):
    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.remove(draft, self.who, dice)


class SetVisibility(Command):
    fighters: Some
    visibility: Visibility

    def run(self, draft: Draft, dice: Dice) -> None:
        for who in self.fighters:
            rulings.set_visibility(draft, who, self.visibility)


class ChangeOptions(Command):
    """Make later rolls follow other options. What has happened stands."""

    options: Loose[Options]

    def run(self, draft: Draft, dice: Dice) -> None:
        if self.options == draft.options:
            raise InputError("The fight has those options already.")
        draft.emit(events.OptionsChanged(before=draft.options, after=self.options))
        draft.options = self.options
        for who in () if self.options.stances else draft.fighters:
            draft.reset(who, "stance")


class SetTargets(Command):
    targets: Targets

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.targets = self.targets
        draft.emit(events.TargetsChanged(targets=self.targets))


class EndFight(Command):
    """End the fight, whoever still stands. Wounds stay, and so do conditions that have no end."""

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.end_fight(draft)


class Rest(Command):
    fighters: Some
    nights: Annotated[int, NIGHTS] = 1

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.rest(draft, self.fighters, self.nights)


class ChangeParty(Command):
    """Rename a member, drop one, or bring the party's wounds from another fight."""

    change: GiveRow[Character] | DropRow | BringState[Combatant]

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.emit(self.change.make(party.RULES, draft))
