"""The frame of the GM's page: the order of acting beside Undo, the last step and the tabs."""

from typing import TYPE_CHECKING, Any, Generic

import traitlets

from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyScene
from novus_widgets.views.blocks import Note, Panes, Row, Section, Text
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, FullScreen, LiveOnly, setter
from novus_widgets.widgets.fight.tab import Tab
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Panel

if TYPE_CHECKING:
    import pandas as pd

RECENT_STEPS = 10


class FightTracker(Panel, Generic[AnyScene]):
    """Runs any game's fight and saves every step. `value` is the present scene.

    A game's subclass sets the five attributes below, and then calls `fight_changed`. That method
    is also the `on_change` of its `history`.
    """

    history: HistoryControls[Snapshot[AnyScene]]
    fight: FightHistory[AnyScene]
    fight_log: FightLog
    order: Tab[AnyScene, Any]
    tabs: dict[str, Tab[AnyScene, Any]]  # one of them is named "Turn"

    value = traitlets.Any(read_only=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.tab = "Turn"
        self._first_step: object = None
        self._last_play: object = None

    @property
    def scene(self) -> AnyScene:
        return self.fight.scene

    @property
    def rules_title(self) -> str:
        """The name of the rules that the fight follows."""
        raise NotImplementedError

    @property
    def is_mid_action(self) -> bool:
        """Whether an action waits for a choice, so that the turn cannot end yet."""
        raise NotImplementedError

    def headline(self) -> Content:
        """Return the round's number, and who is up."""
        raise NotImplementedError

    def turn_buttons(self) -> Content:
        """Return the buttons that end the turn, which stand above every tab."""
        raise NotImplementedError

    def plans(self) -> Content:
        """Return what the fighters have declared, in a game that has declarations."""
        return None

    def notices(self) -> Content:
        """Return what stands above the fight, after the notices about saving."""
        return None

    def fight_changed(self) -> None:
        """Have the tabs forget entries that no longer apply, and update `value`."""
        first, last_play = self.fight.document.history.steps[0], self.fight.last_play
        for tab in (self.order, *self.tabs.values()):
            if first is not self._first_step:
                tab.fight_replaced()
            if last_play is not self._last_play:
                tab.play_moved_on()
        self._first_step, self._last_play = first, last_play
        self.history.show_as_value(self.fight.scene)

    def do(self, command: Command[AnyScene], dice: Dice | None = None) -> None:
        """Carry out a command as the GM, with random dice unless others are given."""
        self.fight.do(command, dice)

    def begin(self, fight: FightHistory[AnyScene]) -> None:
        """Go on with another fight, which is saved apart from the last."""
        self.tab = "Turn"
        self.fight.document.begin(fight.document.history)

    def resume(self, key: str) -> None:
        """Go on with a fight in the store, by the name of its file."""
        self.fight.document.open(key)
        self.tab = "Turn"
        self.refresh()

    def to_frame(self) -> "pd.DataFrame":
        """Return the log, with a row for each step or for each fighter whose hits it changed."""
        return self.fight_log.to_frame()

    def compose(self) -> Blocks:
        fight, history = self.fight, self.history
        warning = fight.notice and Note(fight.notice, "warn")
        notices = [history.notices(), warning, history.offer("Resume it"), self.notices()]
        yield Section("", LiveOnly(notices), key="Notices")
        about = Text(f"{fight.title} · {self.rules_title}", quiet=True)
        yield Panes(
            head=Row([Section("", self.headline(), key="Round"), LiveOnly(FullScreen())]),
            controls=LiveOnly(self._controls()),
            recent=LiveOnly(self.fight_log.recent(RECENT_STEPS)),
            order=[Section("", self.order.compose(), key="Standings"), about],
            plans=self.plans(),
        )

    def _controls(self) -> Blocks:
        scene, is_settled = self.fight.scene, not self.is_mid_action
        turn = (scene.round, scene.up)
        end = is_settled and About(turn, self.turn_buttons())
        yield Section("", Row([end, self.history.undo_redo()]), key="Go on")
        names = {name: name for name in self.tabs}
        yield Choice("Tracker", names, self.tab, setter(self, "tab"), "tabs")
        present = tuple(each.id for each in scene.fighters)
        yield Section("", About((turn, present), self.tabs[self.tab].compose()), key=self.tab)
