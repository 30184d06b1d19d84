"""The frame of the GM's page: the order of acting beside Undo, the last step and the tabs."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic

import traitlets

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyScene, FightScene
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text, TrackerPanes
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, FullScreen, LiveOnly
from novus_widgets.widgets.fight.seats_tab import SeatsTab
from novus_widgets.widgets.fight.tab import PartyChanges, Tab
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    import pandas as pd

RECENT_STEPS = 10


def _cast(scene: FightScene) -> set[tuple[int, str]]:
    return {(each.id, each.name) for each in scene.fighters}


class FightTracker(Panel, Generic[AnyScene]):
    """Runs any game's fight and saves every step. `value` is the present scene.

    A game's subclass sets the five attributes below, and then calls `fight_changed`. That method
    is also the `on_change` of its `history`. At a table, it lists `seats` among its tabs.
    """

    history: HistoryControls[Snapshot[AnyScene]]
    fight: FightHistory[AnyScene]
    fight_log: FightLog
    order: Tab[AnyScene, Any]
    tabs: dict[str, Tab[AnyScene, Any]]  # one of them is named "Turn"

    hits_word = "hits"  # what the game calls them

    value = traitlets.Any(read_only=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.tab = "Turn"
        table = self.context.table
        self.seats = SeatsTab(self, table.seats) if table else None
        self._shown_fight: object = None
        self._shown_scene: AnyScene | None = None
        self._last_play: object = None
        self._is_catching_up = False
        self._outside_changes = 0

    @property
    def scene(self) -> AnyScene:
        return self.fight.scene

    @property
    def rules_title(self) -> str:
        """The name of the rules that the fight follows."""
        raise NotImplementedError

    @property
    def is_between_fights(self) -> bool:
        """Whether no fight is under way, in which case the tabs get more of the page."""
        return False

    def headline(self) -> Content:
        """Return the round's number, and who is up."""
        raise NotImplementedError

    def turn_buttons(self) -> Content:
        """Return the buttons that end the turn, which stand above every tab."""
        raise NotImplementedError

    def step_title(self, step: Snapshot[AnyScene]) -> str:
        """Return what Undo calls a step that a player may have made, such as "Maren's attack"."""
        return ""

    def why_no_undo(self) -> str:
        """Return why the last step must stay, or "" if it can be undone."""
        return ""

    def plans(self) -> Content:
        """Return what the fighters have declared, in a game that has declarations."""
        return None

    def footnotes(self) -> Content:
        """Return what stands below the fighters."""
        return None

    def notices(self) -> Content:
        """Return what stands above the fight, after the notices about saving."""
        return None

    def party_changes(self, other: AnyScene) -> PartyChanges[AnyScene] | None:
        """Return what the party would lose or regain if another fight became the current one."""
        return None

    def catch_up(self) -> None:
        self._is_catching_up = True
        try:
            super().catch_up()
        finally:
            self._is_catching_up = False

    def fight_changed(self) -> None:
        """Have the tabs forget entries that no longer apply, and update `value`."""
        document, before, last_play = self.fight.document, self._shown_scene, self.fight.last_play
        fight = (document.record.id, document.history.steps[0].line)
        is_replaced = fight != self._shown_fight
        self._outside_changes += self._is_catching_up
        # A newcomer may have the id of one who left, so nothing that names a fighter is kept then.
        is_cast_kept = before and _cast(before) <= _cast(self.scene)
        for tab in (self.order, *self.tabs.values()):
            if is_replaced:
                tab.fight_replaced()
            if before and is_cast_kept and self._is_catching_up and not is_replaced:
                if tab is self.tabs[self.tab] and tab.was_up is None:
                    tab.was_up = before.up
                tab.others_acted(before)
            elif is_replaced or last_play is not self._last_play:
                tab.was_up = None
                tab.play_moved_on()
        self._shown_fight, self._shown_scene, self._last_play = fight, self.scene, last_play
        self.history.show_as_value(self.scene)

    def unless_others_act(self, content: Content) -> Content:
        """Wrap buttons that must do nothing if someone else's step came after the GM's screen."""
        return About(("others", self._outside_changes), content, buttons_only=True)

    def open_tab(self, name: str) -> None:
        self.tab, self.tabs[name].was_up = name, None
        self.tabs[name].opened()

    def view_state(self) -> ViewState:
        return ViewState({"tab": self.tab})

    def restore(self, parts: Mapping[str, Any]) -> None:
        if parts["tab"] in self.tabs:
            self.open_tab(parts["tab"])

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
        yield Section(
            "", LiveOnly([notices, self.seats.notices() if self.seats else None]), key="Notices"
        )
        about = Text(f"{fight.title} · {self.rules_title}", quiet=True)
        order: Content = [Section("", self.order.compose(), key="Standings"), about]
        if aside := self.tabs[self.tab].aside():
            aside = LiveOnly(Section("", About(self._shown_fight, aside), key="Aside"))
            order = [aside, Fold("The present fight", order)]
        yield TrackerPanes(
            head=Row([Section("", self.headline(), key="Round"), LiveOnly(FullScreen())]),
            controls=LiveOnly(self._controls()),
            recent=LiveOnly(self.fight_log.recent(RECENT_STEPS)),
            order=[order, self.footnotes()],
            plans=self.plans(),
            is_between_fights=self.is_between_fights,
        )

    def _undo_or_redo(self, move: Callable[[], None]) -> None:
        if move == self.fight.document.undo and (why := self.why_no_undo()):
            raise InputError(why)
        move()

    def _controls(self) -> Blocks:
        scene = self.scene
        end = About((scene.round, scene.up), self.turn_buttons())
        go_on: Content = [end, self.history.undo_redo(self._undo_or_redo, self.step_title)]
        yield Section("", Row(self.unless_others_act(go_on)), key="Go on")
        yield Choice("Tracker", {name: name for name in self.tabs}, self.tab, self.open_tab, "tabs")
        present = (self._shown_fight, *(each.id for each in scene.fighters))
        yield Section("", About(present, self.tabs[self.tab].compose()), key=self.tab)
