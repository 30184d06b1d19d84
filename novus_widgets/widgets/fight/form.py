"""The base of controls that send commands to a fight, from the GM's page or from a phone."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, Protocol

from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command, apply
from novus_widgets.fight.scene import AnyScene, Participant
from novus_widgets.fight.viewers import GM
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray


class Sender(Protocol[AnyScene]):
    """Someone who sends commands. `scene` is the fight as far as they may see it."""

    @property
    def scene(self) -> AnyScene: ...
    def do(self, command: Command[AnyScene], dice: Dice | None = None) -> None: ...


class Form(Generic[AnyScene]):
    """Controls that make commands, with whatever is half filled in there."""

    def __init__(self, sender: Sender[AnyScene]) -> None:
        self.sender = sender

    @property
    def scene(self) -> AnyScene:
        return self.sender.scene

    def button(self, label: str, command: Command[AnyScene], **options: Any) -> Button:
        """Return a button that carries out a command."""
        return Button(label, partial(self.sender.do, command), **options)

    def tray(
        self,
        label: str,
        command: Callable[[], Command[AnyScene]],
        then: Callable[[], object] = lambda: None,
    ) -> DiceTray:
        """Return a dice tray that tries a command as dice come in, and runs it with the last."""

        def try_out(dice: Dice) -> Dice:
            table = ReplayedDice(more=dice)
            apply(self.scene, command(), GM, table)
            return ReplayedDice(table.used)

        def run(dice: Dice) -> None:
            self.sender.do(command(), dice)
            then()

        return DiceTray(try_out, run, label)


def names_of(fighters: Iterable[Participant]) -> dict[int, str]:
    """Return the options of a menu of fighters, which says who has fallen."""
    return {f.id: f.name if f.fighting else f"{f.name} ({f.health})" for f in fighters}
