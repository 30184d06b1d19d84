"""What the tabs of any game's tracker have in common."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, Protocol, cast

from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command, apply
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyParticipant, AnyScene, Participant
from novus_widgets.fight.viewers import GM
from novus_widgets.views.blocks import Note
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.history_controls import HistoryControls

NOBODY = Note("Nobody is in this fight yet.")


class Tracker(Protocol[AnyScene]):
    """What a tab uses of the tracker that shows it."""

    history: HistoryControls[Snapshot[AnyScene]]
    fight: FightHistory[AnyScene]
    fight_log: FightLog

    def do(self, command: Command[AnyScene], dice: Dice | None = None) -> None: ...
    def begin(self, fight: FightHistory[AnyScene]) -> None: ...
    def resume(self, key: str) -> None: ...


class Tab(Generic[AnyScene, AnyParticipant]):
    """The controls of a tab, or of one part of it, with whatever is half filled in there."""

    def __init__(self, tracker: Tracker[AnyScene]) -> None:
        self.tracker = tracker
        self.who: int | None = None

    @property
    def scene(self) -> AnyScene:
        return self.tracker.fight.scene

    def fight_replaced(self) -> None:
        """Forget what was entered for another fight."""

    def play_moved_on(self) -> None:
        """Forget what was entered before the last action. A GM's ruling does not call this."""

    def compose(self) -> Content:
        raise NotImplementedError

    def button(self, label: str, command: Command[AnyScene], **options: Any) -> Button:
        """Return a button that carries out a command."""
        return Button(label, partial(self.tracker.do, command), **options)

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
            self.tracker.do(command(), dice)
            then()

        return DiceTray(try_out, run, label)

    @property
    def chosen(self) -> AnyParticipant:
        """The fighter picked here, or else whoever is up, or else the first."""
        by_id = {each.id: each for each in self.scene.fighters}
        wanted = (self.who, self.scene.up, *by_id)
        return cast(AnyParticipant, next(by_id[who] for who in wanted if who in by_id))

    def fighter_choice(self, label: str = "Fighter") -> Choice:
        return Choice(label, names_of(self.scene.fighters), self.chosen.id, self.choose)

    def choose(self, who: int) -> None:
        self.who = who


def names_of(fighters: Iterable[Participant]) -> dict[int, str]:
    """Return the options of a menu of fighters, which says who has fallen."""
    return {f.id: f.name if f.fighting else f"{f.name} ({f.health})" for f in fighters}
