"""One live fight that the GM's page and the players' phones share, in any game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from threading import RLock
from typing import Generic, TypeVar

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyScene
from novus_widgets.fight.seats import Seats
from novus_widgets.fight.viewers import Viewer, player
from novus_widgets.storage.history import History
from novus_widgets.storage.shared import SharedStore

View = TypeVar("View")

NOT_NOW = "That cannot be done just now. Ask the GM."


class Table(Generic[AnyScene, View]):
    """Takes the players' commands, and keeps `view` as what they may see of the fight.

    A player's page reads `view` and calls `do`, and is given nothing else of the fight. The GM's
    page has a document of its own on the same store, and changes it while it holds `lock`. A game's
    subclass writes `players_view` and `check`.

    Args:
        fight: The campaign's current fight, with a document on `store`.
        store: Where every page at this table saves.
        seats: Who plays whom.
    """

    view: View

    def __init__(
        self, fight: FightHistory[AnyScene], store: SharedStore[Snapshot[AnyScene]], seats: Seats
    ) -> None:
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []  # any thread may call them
        self.changes = 0  # it rises with every call of the listeners
        self.store, self.seats = store, seats
        self._fight, self._counter = fight, count(1)
        self._sides: Mapping[str, str] = {}
        self._shown: History[Snapshot[AnyScene]] | None = None
        fight.document.follows_slot = True
        store.on_save, seats.on_change = self._follow_store, self.notify

    def players_view(self, steps: Sequence[Snapshot[AnyScene]]) -> View:
        """Return what every player may see of a fight with these steps."""
        raise NotImplementedError

    def check(self, command: Command[AnyScene], asker: Viewer) -> None:
        """Raise an InputError if `view` alone shows that a player cannot send this command."""
        raise NotImplementedError

    def explain_refusal(self, command: Command[AnyScene], asker: Viewer) -> None:
        """Raise the InputError that the rules would give if `view` were the whole fight."""
        raise NotImplementedError

    def set_party(self, sides: Mapping[str, str], first: Snapshot[AnyScene]) -> None:
        """Give each character a seat. `first` is the fight to show until the GM has begun one."""
        with self.lock:
            self._sides, self.seats.names, self._shown = sides, list(sides), None
            if not self._fight.document.has_begun:
                self._fight.document.start(first)
            self.catch_up()

    def fighters_of(self, scene: AnyScene) -> dict[str, int]:
        """Return the id of each seat's character in a scene. A foe of the same name is not them."""
        return {f.name: f.id for f in scene.fighters if self._sides.get(f.name) == f.side}

    def catch_up(self) -> None:
        """Take in what another process has saved, such as the GM's page in JupyterLab."""
        with self.lock:
            self.store.refresh()
            self._follow_store()

    def do(self, seat: str, command: Command[AnyScene], dice: Dice | None = None) -> None:
        """Carry out a player's command and save it, or raise an InputError that holds no secret."""
        document = self._fight.document
        with self.lock:
            self.catch_up()
            if (who := self.fighters_of(self._fight.scene).get(seat)) is None:
                raise InputError(f"{seat} is not in this fight.")
            self.check(command, player(who))
            try:
                self._fight.do(command, dice, player(who))
            except InputError:
                # The rules' own reason may name a hidden foe, or hold one of its numbers.
                self.explain_refusal(command, player(who))
                raise InputError(NOT_NOW) from None
            if document.conflict:  # another process saved in the same instant, and came first
                document.resolve(use_copy=False)
                raise InputError("The GM changed the fight just then, so this did not count.")

    def notify(self) -> None:
        """Tell every page that something at the table has changed."""
        self.changes = next(self._counter)
        for listener in list(self.listeners):
            listener()

    def _follow_store(self) -> None:
        document = self._fight.document
        document.catch_up()
        if document.history is not self._shown:
            self._shown, self.view = document.history, self.players_view(self._fight.steps)
            self.notify()
