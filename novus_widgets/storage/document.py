"""The one owner of something that lasts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Generic, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.storage.envelope import Label
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.store import ChangedElsewhere, Store

MOST_OFFERED = 50


class Place(NamedTuple):
    """The name that a history is saved under, and the time of the version that it went on from."""

    name: str
    saved: float = 0


class Document(Generic[Held]):
    """A history that is saved at every step. Until the first, nothing is written.

    No save destroys what only the store has. Across a swap, or where another writer came first,
    the history goes on under a new name.
    """

    def __init__(self, store: Store[Held], history: History[Held], origin: str = "") -> None:
        self.store, self.kind = store, store.kind
        self.history = history
        self.origin = origin  # stands for the widget, so that its next run finds what it saved
        self.listeners: list[Callable[[], object]] = []
        self.place: Place | None = None  # None until it has a step, or has taken up a stored one
        self.resumes = False  # whether it takes up what an earlier run saved
        self.news = ""  # what happened to it without a step, until the next one
        self.warning = ""
        self._unsaved: dict[str, History[Held]] = {}
        self._passed_over: set[tuple[str, Label]] = set()
        self.is_held = False  # inside `all_or_nothing`
        self._owes_a_save = False

    @property
    def value(self) -> Held:
        return self.history.present.value

    @property
    def has_begun(self) -> bool:
        return self.place is not None

    @property
    def notices(self) -> list[str]:
        """What the user must be warned of."""
        advice = f"You can go on, and every change tries again. {self.kind.if_unsaved}".strip()
        troubles = [f"Not saved {trouble}. {advice}" for trouble in self.store.troubles]
        return [*troubles, self.warning] if self.warning else troubles

    # Steps

    def start(self, value: Held) -> None:
        """Have another first value, in place of one that nothing was done with."""
        self.history = self.kind.first(value)
        self._tell()

    def step(self, value: Held, merge: bool = False) -> None:
        """With `merge` it takes the place of the last step, so that one Undo takes back both."""
        if value == self.value and not self.kind.is_log:
            return
        history = self.history.undo() if merge else self.history
        step = self.kind.step(history.present.value, value)
        self._go(self.kind.limited(history.then(step)), self.place)

    def swap(self, value: Held, merge: bool = False) -> None:
        """A step to something else altogether. What it replaces stays among the earlier ones.

        With `merge` it corrects the last swap, of which nothing then stays.
        """
        if value != self.value:
            history = self.history.undo() if merge else self.history
            step = self.kind.step(history.present.value, value, is_swap=True)
            self._go(self.kind.limited(history.then(step)), self.place if merge else None)

    def undo(self) -> None:
        self._go(self.history.undo(), None if self.history.present.is_swap else self.place)

    def redo(self) -> None:
        history = self.history.redo()
        self._go(history, None if history.present.is_swap else self.place)

    def begin(self, history: History[Held]) -> None:
        """Go on with another history, which is saved apart from this one."""
        self._go(history, None)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Save once, at the end. After an error nothing is saved, and the steps are taken back."""
        if self.is_held:
            yield
            return
        before = self.history, self.place, self.news, self.warning
        self.is_held = True
        try:
            yield
        except BaseException:
            was_moved = self.history is not before[0]
            self.history, self.place, self.news, self.warning = before
            self._owes_a_save = False
            if was_moved:
                self._tell()
            raise
        finally:
            self.is_held = False
        if self._owes_a_save:
            self.save_now()
            self._tell()

    def _go(self, history: History[Held], place: Place | None) -> None:
        if self.place and place != self.place and self.store.troubles:
            self._unsaved[self.place.name] = self.history
        self.history, self.place = history, place or Place(self.store.new_name())
        self.news, self.warning, self._owes_a_save = "", "", True
        if not self.is_held:
            self.save_now()
        self._tell()

    def save_now(self) -> None:
        self._owes_a_save = False
        if self.place is None or not self.store.backends:
            return
        name, after = self.place
        try:
            self.place = Place(name, self.store.save(name, self.history, self.origin, after))
        except ChangedElsewhere:
            self._part_ways()

    def _part_ways(self) -> None:
        self.place = Place(self.store.new_name())
        self.warning = (
            f"This {self.kind.noun} was changed somewhere else at the same time, perhaps in "
            "another tab. That version is among the earlier ones, and this one goes on as a copy."
        )
        self.save_now()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    # What else the store has

    def earlier(self, most: int = MOST_OFFERED) -> dict[str, str]:
        """Titles by name, the latest first, less those that come to the same as another."""
        found = {
            name: f"{self.kind.title(history.present.value)} (not saved)"
            for name, history in reversed(self._unsaved.items())
        }
        labels = self.store.labels()
        seen = {self.store.digest(self.history)} if labels else set()
        for name, label in labels.items():
            is_open = self.place is not None and name == self.place.name
            if not is_open and (label.digest or name) not in seen:
                found.setdefault(name, f"{label.title}, {_time(label)}")
                seen.add(label.digest or name)
        return dict(list(found.items())[:most])

    def open(self, name: str) -> None:
        """Go on with one of the `earlier` ones."""
        if name in self._unsaved:
            history, place = self._unsaved[name], None
        else:
            history, label = self.store.load(name)
            place = _place_of(name, label)
        if self.kind.is_log:
            self._go(history, place)
        else:
            self.swap(history.present.value)
        self._unsaved.pop(name, None)

    def latest(self, origin: str | None = None) -> tuple[str, Label] | None:
        """What was saved last: by the widget that `origin` stands for, or by any."""
        labels = self.store.labels().items()
        return next((each for each in labels if origin in (None, each[1].origin)), None)

    def resumable(self) -> tuple[str, Label] | None:
        return self.latest(None if self.kind.is_personal else self.origin)

    def peek(self, name: str, label: Label) -> History[Held] | None:
        """A stored history, or None with a warning if it cannot be read."""
        if (name, label) in self._passed_over:
            return None
        try:
            return self.store.load(name)[0]
        except InputError as error:
            self._passed_over.add((name, label))
            self.warning = (
                f"The last {self.kind.noun} that was kept cannot be read here, and is left as it "
                f"is. {error}"
            )
            return None

    def take_up(self, name: str, label: Label) -> bool:
        """Stand where a stored history stands, without writing. Says if the value changed."""
        if (history := self.peek(name, label)) is None:
            return False
        is_new = history.present.value != self.value
        self.history = history
        self.place = _place_of(name, label) or Place(self.store.new_name(), label.saved)
        self._tell()
        return is_new

    def catch_up(self) -> None:
        """Take in what an earlier run or another tab has saved."""
        place, kind = self.place, self.kind
        if place and any(backend.refused(place.name) for backend in self.store.backends):
            self._part_ways()
        elif place and self.store.troubles:
            pass  # this is the only copy of its last steps
        elif (found := self._later()) and self.take_up(*found):
            if place:
                self.news = f"Your {kind.noun} was changed in another tab, and is up to date here."
            elif not kind.is_personal:
                self.news = f"Your {kind.noun} is back as you left it ({_time(found[1])})."

    def _later(self) -> tuple[str, Label] | None:
        if self.place is None:
            return self.resumable() if self.resumes else None
        if self.kind.is_personal:
            found = self.latest()
        else:
            label = self.store.label(self.place.name)
            found = label and (self.place.name, label)
        return found if found and found[1].saved > self.place.saved else None


def _place_of(name: str, label: Label) -> Place | None:
    """What the first release stored is never written over."""
    return Place(name, label.saved) if label.digest else None


def _time(label: Label) -> str:
    when = datetime.fromtimestamp(label.saved)
    return f"{when.day} {when:%b %H:%M:%S}" if label.saved else "from an earlier release"
