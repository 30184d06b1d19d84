"""One live fight that the GM's page and the players' phones share, in any game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from threading import RLock
from typing import Generic, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.commands import Command, apply, check_asker
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import AnyScene, Participant
from novus_widgets.fight.seats import Seats
from novus_widgets.fight.viewers import Viewer, player
from novus_widgets.fight.visibility import UNSEEN, View, fighters_named
from novus_widgets.storage.history import History
from novus_widgets.storage.shared import SharedStore

NOT_STARTED = "The fight has not started. Wait for the GM to ask for initiative."
NOT_NOW = "That cannot be done just now. Ask the GM."
SET_ASIDE = (
    "This fight was changed in another program, such as JupyterLab, while the table had steps "
    "that were not saved yet. The table goes on with its own version. The other version is under "
    "Files, among the earlier fights."
)


class Showing(NamedTuple, Generic[View]):
    """What the players are shown. It is replaced as a whole, so no page reads half of a change."""

    view: View
    fight_id: str
    playing: Mapping[str, int]  # the id in `view` of each seat's character


class Table(Generic[AnyScene, View]):
    """Takes the players' commands, and keeps `view` as what they may see of the fight.

    A player's page reads `view` and calls `do`, and is given nothing else of the fight. The GM's
    page has a document of its own on the same store, and changes it while it holds `lock`. A game's
    subclass writes `players_view`.

    Args:
        fight: The campaign's current fight, with a document on `store`.
        store: Where every page at this table saves.
        seats: Who plays whom.
    """

    showing: Showing[View]

    def __init__(
        self, fight: FightHistory[AnyScene], store: SharedStore[Snapshot[AnyScene]], seats: Seats
    ) -> None:
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []  # any thread may call them
        self.changes = 0  # it rises with every call of the listeners
        self.warning = ""  # for the GM
        self.store, self.seats = store, seats
        self._fight, self._counter = fight, count(1)
        self._sides: Mapping[str, str] = {}
        self._turned: set[tuple[int, str]] = set()  # characters whose side the GM has changed
        self._shown: History[Snapshot[AnyScene]] | None = None
        fight.document.follows_slot = True
        store.on_save, seats.on_change = self._follow_store, self.notify

    @property
    def view(self) -> View:
        return self.showing.view

    def players_view(self, steps: Sequence[Snapshot[AnyScene]]) -> View:
        """Return what every player may see of a fight with these steps."""
        raise NotImplementedError

    def check(self, command: Command[AnyScene], asker: Viewer) -> None:
        """Raise an InputError if `view` alone shows that a player cannot send this command."""
        check_asker(command, asker)
        if not (self.view.scene.has_started or command.is_for_any_time):
            raise InputError(NOT_STARTED)
        if not fighters_named(command) <= {each.id for each in self.view.scene.fighters} - {UNSEEN}:
            raise InputError("That fighter is not here.")

    def explain_refusal(self, command: Command[AnyScene], asker: Viewer) -> None:
        """Raise the InputError that the rules would give if `view` were the whole fight."""
        apply(self.view.scene, command, asker, RandomDice(0))

    def party_in(self, scene: AnyScene) -> list[int]:
        """Return the ids of the seats' characters, whether they fight or sit out."""
        return [*self.fighters_of(scene).values(), *self.absent_of(scene).values()]

    def set_party(self, sides: Mapping[str, str], first: Snapshot[AnyScene]) -> None:
        """Give each character a seat. `first` is the fight to show until the GM has begun one."""
        with self.lock:
            self._sides, self.seats.names, self._shown = sides, list(sides), None
            if not self._fight.document.has_begun:
                self._fight.document.start(first)
            self.catch_up()

    def fighters_of(self, scene: AnyScene) -> dict[str, int]:
        """Return the id of each seat's character in a scene. A foe of the same name is not them."""
        return {
            name: each.id
            for each in scene.fighters
            if self._sides.get(name := self._seat_name(each)) == each.side
            or (each.id, each.name) in self._turned
        }

    def _seat_name(self, each: Participant) -> str:
        """Return the name in a fighter's row, since the GM may have overruled their own."""
        row = getattr(each, "row", None)
        return str(row.name) if row and row.name in self._sides else each.name

    def absent_of(self, scene: AnyScene) -> dict[str, int]:
        """Return the id of each seat's character who sits a fight out."""
        return {each.name: each.id for each in scene.absent if each.name in self._sides}

    def _find_turned(self, steps: Sequence[Snapshot[AnyScene]]) -> Iterator[tuple[int, str]]:
        """Yield the id and name of each character who joined on their own side, and has left it."""
        for each in steps[-1].scene.fighters:
            own_side, who = self._sides.get(each.name), (each.id, each.name)
            if own_side in (None, each.side):
                continue
            for step in reversed(steps):
                sides = [f.side for f in step.scene.fighters if (f.id, f.name) == who]
                if own_side in sides:
                    yield who
                if own_side in sides or not sides:
                    break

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
            if document.conflict:  # the table's version is the copy, and is on everyone's screen
                self.warning = SET_ASIDE
                document.resolve(use_copy=True)

    def notify(self) -> None:
        """Tell every page that something at the table has changed."""
        self.changes = next(self._counter)
        for listener in list(self.listeners):
            listener()

    def _follow_store(self) -> None:
        document = self._fight.document
        document.catch_up()
        if document.history is not self._shown:
            steps, self._shown = self._fight.steps, document.history
            self._turned = set(self._find_turned(steps))
            playing = self.fighters_of(steps[-1].scene)
            self.showing = Showing(self.players_view(steps), document.record.id, playing)
            self.notify()
