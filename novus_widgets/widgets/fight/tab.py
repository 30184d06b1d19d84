"""What the tabs of any game's tracker have in common."""

from typing import Generic, NamedTuple, Protocol, cast

from novus_widgets.fight.commands import Command
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyParticipant, AnyScene
from novus_widgets.page_context import PageContext
from novus_widgets.views.blocks import Note
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fight.form import Form, Sender, names_of
from novus_widgets.widgets.history_controls import HistoryControls

NOBODY = Note("Nobody is in this fight yet.")


class PartyChanges(NamedTuple, Generic[AnyScene]):
    """How the party differs in another fight, and the command that gives it its present state."""

    lines: list[str]
    keep: Command[AnyScene]


class Tracker(Sender[AnyScene], Protocol[AnyScene]):
    """What a tab uses of the tracker that shows it."""

    history: HistoryControls[Snapshot[AnyScene]]
    fight_log: FightLog
    context: PageContext
    hits_word: str

    @property
    def fight(self) -> FightHistory[AnyScene]: ...
    def unless_others_act(self, content: Content) -> Content: ...
    def begin(self, fight: FightHistory[AnyScene]) -> None: ...
    def resume(self, key: str) -> None: ...
    def party_changes(self, other: AnyScene) -> PartyChanges[AnyScene] | None: ...


class Tab(Form[AnyScene], Generic[AnyScene, AnyParticipant]):
    """The controls of a tab, or of one part of it, with whatever is half filled in there."""

    def __init__(self, tracker: Tracker[AnyScene]) -> None:
        super().__init__(tracker)
        self.tracker = tracker
        self.who: int | None = None
        # The fighter whom this tab showed when someone else's step came. The tab stays on them.
        self.was_up: int | None = None

    def opened(self) -> None:
        """Get ready to be shown. The GM has just chosen this tab."""

    def fight_replaced(self) -> None:
        """Forget what was entered for another fight."""

    def play_moved_on(self) -> None:
        """Forget what was entered before the last action. A GM's ruling does not call this."""

    def others_acted(self, before: AnyScene) -> None:
        """Forget only what belonged to a turn or an attack that steps from elsewhere have ended."""

    def compose(self) -> Content:
        raise NotImplementedError

    def aside(self) -> Content:
        """Return content to show in place of the order of acting, which is then folded away."""
        return None

    @property
    def seated(self) -> dict[int, str]:
        """The seat of each player's character in this fight, by id. Away from a table, none."""
        table = self.tracker.context.table
        return {who: name for name, who in table.fighters_of(self.scene).items()} if table else {}

    @property
    def on_phones(self) -> set[int]:
        """The ids of the fighters whose seats are taken."""
        table = self.tracker.context.table
        return {who for who, name in self.seated.items() if table and table.seats.is_taken(name)}

    @property
    def chosen(self) -> AnyParticipant:
        """The fighter picked here, or else whoever is up, or else the first."""
        by_id = {each.id: each for each in self.scene.fighters}
        wanted = (self.who, self.was_up, self.scene.up, *by_id)
        return cast(AnyParticipant, next(by_id[who] for who in wanted if who in by_id))

    def fighter_choice(self, label: str = "Fighter") -> Choice:
        return Choice(label, names_of(self.scene.fighters), self.chosen.id, self.choose)

    def choose(self, who: int) -> None:
        self.who = who
