"""The commands for surprise, initiative and the order of turns."""

from typing import Annotated, ClassVar, Literal

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Loose
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.nord.encounter import events, initiative, plain_turns, rulings, turns
from novus_widgets.nord.encounter.attack_setup import PlainRun, Tally
from novus_widgets.nord.encounter.commands.base import Command, FighterCommand
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Count, Ids


class SetSurprised(Command):
    """Say who is surprised. If some are and others are not, the fight has a surprise round."""

    fighters: Ids = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.set_surprised(draft, self.fighters)


class CallForInitiative(Command):
    """Start the fight for the players at a table, who then see its foes and roll initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        if draft.has_started:
            raise InputError("Initiative has been asked for already.")
        initiative.call_for(draft)
        draft.emit(events.InitiativeCalled())


class RollInitiative(FighterCommand):
    """Give one fighter a count, rolled or `called` out. The first turn does not start."""

    called: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        initiative.roll_own(draft, self.who, dice, self.called)


class StartFight(Command):
    """Roll initiative for all who have no count, and start the first turn.

    `called` has counts by fighter. With `together`, foes of one kind share one roll.
    """

    called: Annotated[Loose[tuple[tuple[Tally, Count], ...]], FROM_MAPPING] = ()
    together: Flag = True

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.start_fight(draft, dice, dict(self.called), self.together)


class EndTurn(FighterCommand):
    """End the turn of `who`. If they owe a dying roll, it is made first."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_turn(draft, self.who, dice)


class GiveTurn(Command):
    """Start the turn of `who` now, with or without initiative. A second one starts a new round."""

    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.give_turn(draft, self.who, dice)


class Delay(FighterCommand):
    """Put off a turn until `ActNow`. It is lost if the fighter's count comes around again."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.delay(draft, self.who, dice)


class ActNow(FighterCommand):
    """Stop delaying, and keep the present count from now on."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.act_now(draft, self.who, dice)


class PlainTurn(Command):
    """Play the turn of whoever is up with no choices, and with `whole_group` their group's too.

    Without a `foe`, the fight's `targets` decide who is attacked. `waits` is as in `Attack`.
    """

    waits_for_an_open_attack: ClassVar[bool] = True

    foe: Tally | None = None
    whole_group: Flag = False
    stance: Literal["balanced", "offensive", "defensive"] = "balanced"
    waits: Flag | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        run = PlainRun(wanted=self.foe, stance=self.stance, waits=self.waits)
        plain_turns.start(draft, run, self.whole_group, dice)
