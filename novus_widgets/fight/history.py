"""The steps of a fight so far, with undo and redo."""

from typing import Generic, NamedTuple

from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.commands import Command, State, apply
from novus_widgets.fight.events import Event
from novus_widgets.fight.viewers import GM, Viewer
from novus_widgets.storage.document import Document


class Snapshot(NamedTuple, Generic[State]):
    """A fight after one step, with that step's events."""

    title: str
    scene: State
    events: tuple[Event, ...]
    notice: str = ""  # a warning from reading the saved file


class FightHistory(Generic[State]):
    """Runs commands and keeps each as a step. The first step is the setup, and cannot be undone."""

    def __init__(self, document: Document[Snapshot[State]]) -> None:
        self.document = document

    @property
    def title(self) -> str:
        return self.document.value.title

    @property
    def notice(self) -> str:
        return self.document.value.notice

    @property
    def scene(self) -> State:
        return self.document.value.scene

    @property
    def steps(self) -> list[Snapshot[State]]:
        """The steps that have not been undone."""
        return [step.value for step in self.document.history.done]

    @property
    def can_undo(self) -> bool:
        return self.document.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.document.history.can_redo

    def undo(self) -> None:
        self.document.undo()

    def redo(self) -> None:
        self.document.redo()

    def do(self, command: Command[State], dice: Dice | None = None, asker: Viewer = GM) -> None:
        """Carry out a command as one step, or raise an InputError and change nothing.

        A command that paused and then goes on stays one step, so one Undo takes all of it back.
        """
        before = self.document.value
        scene, events = apply(before.scene, command, asker, dice or RandomDice())
        goes_on = command.can_pause and self.can_undo and not before.events
        self.document.step(before._replace(scene=scene, events=events), merge=goes_on)
