"""The two base classes of the commands of a Novus fight."""

from typing import ClassVar

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag
from novus_widgets.dice.sources import Dice
from novus_widgets.fight import commands
from novus_widgets.fight.commands import Outcome
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.encounter import turns
from novus_widgets.novus.encounter.attacks import why_wait
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Scene


class Command(commands.Command[Scene]):
    """A command of a Novus fight. Afterward, the turn passes over those who cannot act."""

    def run(self, draft: Draft, dice: Dice) -> None:
        """Make the command's changes to the draft."""
        raise NotImplementedError

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        draft = Draft(scene)
        self.run(draft, dice)
        turns.advance_turn(draft)
        return Outcome(draft.scene, tuple(draft.events))


class FighterCommand(Command):
    """Something that a fighter does. With `free`, the GM allows it unchecked and for no AP."""

    waits_for_an_open_attack: ClassVar[bool] = True

    who: Tally
    free: Flag = False

    @property
    def player_fighter(self) -> int | None:
        return None if self.free else self.who

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        if scene.attack and self.waits_for_an_open_attack and not self.free:
            raise InputError(why_wait(scene))
        return super().outcome(scene, dice)
