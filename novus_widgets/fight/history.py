"""The steps of a fight so far, with undo and redo."""

from itertools import pairwise
from typing import Generic, NamedTuple, Self

from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.commands import Command, apply
from novus_widgets.fight.events import Event
from novus_widgets.fight.scene import AnyScene
from novus_widgets.fight.viewers import GM, Viewer
from novus_widgets.storage import envelope
from novus_widgets.storage.document import Document
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Store


class Snapshot(NamedTuple, Generic[AnyScene]):
    """A fight after one step, with that step's events."""

    title: str
    scene: AnyScene
    events: tuple[Event, ...]
    notice: str = ""  # a warning from reading the saved file


class FightHistory(Generic[AnyScene]):
    """Runs commands and keeps each as a step. The first step is the setup, and cannot be undone."""

    def __init__(self, document: Document[Snapshot[AnyScene]]) -> None:
        self.document = document

    @classmethod
    def read(cls, kind: Kind[Snapshot[AnyScene]], data: bytes) -> Self:
        """Return the fight in a file's bytes. It is not saved anywhere."""
        return cls(Document(Store(kind), envelope.from_bytes(kind, data)))

    @property
    def title(self) -> str:
        return self.document.value.title

    @property
    def notice(self) -> str:
        return self.document.value.notice

    @property
    def present(self) -> Snapshot[AnyScene]:
        """The last step. A game may bring it up to date, and the next step then saves that too."""
        return self.document.value

    @property
    def scene(self) -> AnyScene:
        return self.present.scene

    @property
    def steps(self) -> list[Snapshot[AnyScene]]:
        """The steps that have not been undone."""
        return [*(step.value for step in self.document.history.done[:-1]), self.present]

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

    def do(self, command: Command[AnyScene], dice: Dice | None = None, asker: Viewer = GM) -> None:
        """Carry out a command as one step, or raise an InputError and change nothing.

        A command that paused and then goes on stays one step, so one Undo takes all of it back.
        """
        before = self.present
        scene, events = apply(before.scene, command, asker, dice or RandomDice())
        goes_on = command.can_pause and self.can_undo and not before.events
        self.document.step(before._replace(scene=scene, events=events), merge=goes_on)

    def to_bytes(self) -> bytes:
        return envelope.to_bytes(self.document.kind, self.document.history)

    @property
    def last_play(self) -> Snapshot[AnyScene]:
        """The last step in which a fighter acted or the turn passed, or else the first step.

        A ruling of the GM's that leaves the turn where it was is not one, nor is an open attack.
        """
        steps = self.steps
        for before, step in zip(reversed(steps[:-1]), reversed(steps), strict=False):
            if step.scene.up != before.scene.up or not all(e.is_aside for e in step.events):
                return step
        return steps[0]

    def hits_by_round(self) -> dict[str, dict[int, int]]:
        """Return each fighter's hits by name: at the start (0), after each round, and now."""
        scenes = [each.scene for each in self.steps]
        marks = {scenes[0].round - 1: scenes[0]}
        for before, scene in pairwise(scenes):
            if scene.round < before.round:  # the GM counted back, so those rounds come again
                marks = {mark: each for mark, each in marks.items() if mark < scene.round}
            marks.setdefault(scene.round - 1, scene)
        if scenes[-1] is not marks[scenes[-1].round - 1]:
            marks[scenes[-1].round] = scenes[-1]
        series: dict[str, dict[int, int]] = {each.name: {} for each in self.scene.fighters}
        for mark in sorted(marks):
            for each in marks[mark].fighters:
                if each.name in series:
                    series[each.name][mark] = each.hits
        return series
