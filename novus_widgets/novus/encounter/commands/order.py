"""The commands for surprise, initiative, declaring, and whose turn it is."""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Flag, Loose, Name
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.novus.combat.conditions import Count, Tally
from novus_widgets.novus.encounter import (
    actions,
    canceling,
    declarations,
    plain_turns,
    round_start,
    turns,
)
from novus_widgets.novus.encounter.commands.base import Command, FighterCommand
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import DeclaredAction
from novus_widgets.novus.round.steps import MOST_STEPS


class RollSurprise(Command):
    """Roll Perception for each side but those that lie in ambush."""

    ambushers: Loose[tuple[Name, ...]] = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.roll_surprise(draft, dice, self.ambushers)


class CallForInitiative(Command):
    """Start the fight for the players at a table, who then see its foes and roll initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.call_for_initiative(draft)


class RollInitiative(FighterCommand):
    """Give one fighter a count, rolled or `called` out. The round does not start."""

    called: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.roll_own_initiative(draft, self.who, dice, self.called, self.free)


class StartRound(Command):
    """Roll initiative for all who have no count yet. `called` has counts by fighter."""

    called: Annotated[Loose[tuple[tuple[Tally, Count], ...]], FROM_MAPPING] = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.start_round(draft, dice, dict(self.called))


class EndTurn(FighterCommand):
    """End the turn of `who`. `again` keeps a place at the round's end for a brawler's attack."""

    again: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_turn(draft, self.free, self.again, self.who)


class EndRound(Command):
    """End the round now, as if everyone had taken a turn. It needs no initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_round_now(draft)


class PlainTurn(Command):
    """Play the turn of whoever is up with no choices, and with `whole_group` their group's too.

    Without a `foe`, the fight's `targets` decide who is attacked.
    """

    foe: Tally | None = None
    whole_group: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        plain_turns.play_turn(draft, self.foe, dice, self.whole_group)


class Declare(FighterCommand):
    """Declare a plan for the round, in place of any earlier one. An empty one withdraws that."""

    actions: Loose[tuple[DeclaredAction, ...]] = Field(max_length=MOST_STEPS)

    def run(self, draft: Draft, dice: Dice) -> None:
        declarations.declare(draft, self.who, self.actions)


class Hold(FighterCommand):
    """Wait until a lower count, or with none until `EndHold`. Only the first hold costs AP."""

    until: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.hold(draft, self.who, self.until, self.free)


class EndHold(FighterCommand):
    """Stop holding, and act now."""

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.end_hold(draft, self.who, self.free)


class Cancel(FighterCommand):
    """Drop what was declared, and act now. `foe` is the target of an unrecorded melee attack."""

    foe: Tally | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        canceling.cancel(draft, self.who, self.foe)
