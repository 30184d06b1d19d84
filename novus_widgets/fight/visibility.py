"""Which fighters and steps players may see, in any game.

A game's subclass of `Mask` says what they see of each fighter and event.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from novus_widgets.core.value import Value
from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.messages import Message
from novus_widgets.fight.scene import AnyScene, names_in
from novus_widgets.fight.viewers import SPECTATOR, Viewer

RoughState = Literal["unhurt", "hurt", "badly hurt", "down"]
# A foe's hits out of 100, in place of the true ones. They give the same rough state.
STAND_IN_HITS: dict[RoughState, int] = {"unhurt": 100, "hurt": 75, "badly hurt": 25, "down": 0}
UNSEEN = 0  # the id of the stand-in who is up during a hidden fighter's turn
RECENT_STEPS = 8

# It gives the ids of the players' own fighters in a scene.
PartyIn = Callable[[AnyScene], Collection[int]]


class SeenStep(NamedTuple):
    """What a viewer may see of one step, with the names that its events need."""

    events: tuple[Event, ...]
    names: dict[int, str]


class PlayersView(Protocol):
    """What shared code reads of the view that a game gives its players."""

    @property
    def scene(self) -> Any: ...
    @property
    def known(self) -> Collection[int]: ...
    @property
    def recent(self) -> Sequence[SeenStep]: ...


View = TypeVar("View", bound=PlayersView)


def how_hurt(hits: int, most: int) -> RoughState:
    """Return how a fighter who still stands looks. At half or less, they are badly hurt."""
    if hits >= most:
        return "unhurt"
    return "hurt" if 2 * hits > most else "badly hurt"


def fighters_named(message: Message) -> set[int]:
    """Return the ids of the fighters that a command or an event is about."""
    single = (getattr(message, name, None) for name in ("who", "foe", "patient"))
    lists = (getattr(each, "foes", ()) for each in (message, *getattr(message, "actions", ())))
    several = (each for each in lists if isinstance(each, tuple))  # and not a count of foes
    return {who for who in single if who is not None}.union(*several)


def only(value: Value, names: Collection[str]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def among(ids: Sequence[int], visible: Collection[int]) -> tuple[int, ...]:
    return tuple(who for who in ids if who in visible)


def visible_and_known(scene: Any, party: Collection[int]) -> tuple[frozenset[int], frozenset[int]]:
    """Return the ids of the fighters that players see, and of those whose numbers they see.

    No foe is visible until the fight has started, or after it has been ended.
    """
    others = {each.id: each.visibility for each in scene.fighters if scene.has_started}
    visible = (who for who, visibility in others.items() if visibility != "hidden")
    revealed = (who for who, visibility in others.items() if visibility == "revealed")
    return frozenset((*party, *visible)), frozenset((*party, *revealed))


def with_places(scene: Any, visible: Collection[int]) -> list[tuple[Any, int]]:
    """Return each visible fighter, with the place in the order that players are given for them."""
    shown = [each for each in scene.fighters if each.id in visible]
    if not scene.has_started:  # or else an ambush would show before the GM springs it
        shown = [each.replace(surprised=False) if each.surprised else each for each in shown]
    places = sorted(each.place for each in shown)  # a gap in them would betray a hidden fighter
    return [(each, places.index(each.place)) for each in shown]


class Mask(Generic[AnyScene]):
    """Leaves out of a fight whatever only the GM may see. A game writes `scene` and `events`."""

    def scene(self, scene: AnyScene, visible: frozenset[int], known: frozenset[int]) -> AnyScene:
        """Return the scene with only the `visible` fighters, and true numbers for the `known`."""
        raise NotImplementedError

    def events(
        self, step: Snapshot[AnyScene], viewer: Viewer, visible: Collection[int]
    ) -> Iterable[Event]:
        """Return what the viewer may see of one step's events."""
        raise NotImplementedError

    def recent(
        self, steps: Sequence[Snapshot[AnyScene]], party_in: PartyIn[AnyScene]
    ) -> tuple[SeenStep, ...]:
        """Return the last steps that had something to see, the latest first."""
        now = steps[-1].scene
        seen = self._steps(steps, party_in, *visible_and_known(now, party_in(now)))
        return tuple(islice((step for step in seen if step.events), RECENT_STEPS))

    def history(
        self, steps: Sequence[Snapshot[AnyScene]], party_in: PartyIn[AnyScene]
    ) -> list[Snapshot[AnyScene]]:
        """Return every step as players may see it. It has no title, since that may name a foe."""
        now: Any = steps[-1].scene
        # Ending a fight takes its foes off the players' screens, but does not make them a secret.
        shown = visible_and_known(now.replace(has_started=True), party_in(now))
        history = []
        for step, seen in zip(reversed(steps), self._steps(steps, party_in, *shown), strict=True):
            visible = frozenset(seen.names)
            scene = self.scene(step.scene, visible, visible.intersection(party_in(step.scene)))
            history.append(Snapshot("", scene, seen.events, step.notice))
        return history[::-1]

    def _steps(
        self,
        steps: Sequence[Snapshot[AnyScene]],
        party_in: PartyIn[AnyScene],
        visible_now: Collection[int],
        known_now: Collection[int],
    ) -> Iterator[SeenStep]:
        """Yield the steps from the last, with only what could be seen both then and now.

        A newcomer may get the id of a fighter who left, so then and now are matched by name.
        """
        now = steps[-1].scene
        hidden = {each.name for each in now.fighters if each.id not in visible_now}
        secret = {each.name for each in now.fighters if each.id not in known_now}
        for number in reversed(range(len(steps))):
            before, after = steps[max(number - 1, 0)].scene, steps[number].scene
            visible, known = visible_and_known(after, party_in(after))
            left = {each.id for each in before.fighters} - {each.id for each in after.fighters}
            if left:
                visible |= left & visible_and_known(before, party_in(before))[0]
            names = {
                who: name
                for who, name in names_in(after, before).items()
                if who in visible and name not in hidden
            }
            knows = frozenset(who for who in names if who in known and names[who] not in secret)
            seen = self.events(steps[number], SPECTATOR._replace(knows=knows), names.keys())
            yield SeenStep(tuple(seen), names)
