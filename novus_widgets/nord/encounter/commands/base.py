"""The base classes of the commands, which say who may send one and when."""

from typing import ClassVar

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight import commands
from novus_widgets.fight.commands import Outcome
from novus_widgets.nord.encounter import attacks, plain_turns
from novus_widgets.nord.encounter.attack_setup import Tally
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene


class Command(commands.Command[Scene]):
    """A command of a Nord fight. Afterward, the rolls that are due are made."""

    waits_for_an_open_attack: ClassVar[bool] = False

    def run(self, draft: Draft, dice: Dice) -> None:
        """Make the command's changes to the draft."""
        raise NotImplementedError

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        if scene.attack and self.waits_for_an_open_attack:
            raise InputError(attacks.why_wait(scene))
        draft = Draft(scene)
        self.run(draft, dice)
        plain_turns.go_on(draft, dice)
        return Outcome(draft.scene, tuple(draft.events))


class FighterCommand(Command):
    """Something that a fighter does."""

    waits_for_an_open_attack: ClassVar[bool] = True
    for_the_gm: ClassVar[tuple[str, ...]] = ("free", "waits", "called", "dc")

    who: Tally

    @property
    def player_fighter(self) -> int | None:
        fields = type(self).model_fields
        is_set = (
            n in fields and getattr(self, n) is not fields[n].default for n in self.for_the_gm
        )
        return None if any(is_set) else self.who
