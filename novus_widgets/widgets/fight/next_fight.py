"""Sets up the fight that follows a tracker's present one, with the party as it is now."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

from novus_widgets.campaign.plans import Surprised
from novus_widgets.fight.history import FightHistory
from novus_widgets.fight.party import AnyMember, AnyPartyScene, AnySheet, key_of
from novus_widgets.fight.targets import Targets
from novus_widgets.widgets.fight.game import Game
from novus_widgets.widgets.fight.tab import Tracker


class Listed(NamedTuple, Generic[AnySheet]):
    """Whom the party meets in one encounter of the roster."""

    foes: tuple[AnySheet, ...]
    allies: tuple[AnySheet, ...] = ()


class NextFight(Generic[AnyPartyScene, AnyMember, AnySheet]):
    """A game's subclass reads its roster, and starts its kind of fight."""

    def __init__(self, tracker: Tracker[AnyPartyScene], game: Game) -> None:
        self.tracker, self.game = tracker, game
        # One drawing of the page asks for the members many times.
        self._members: Callable[..., list[AnyMember]] = lru_cache(1)(game.party.for_the_next_fight)
        # It also asks for the same opening scene for each encounter.
        self._opening: Callable[..., AnyPartyScene] = lru_cache(8)(self._new_opening)

    @property
    def rows(self) -> Sequence[AnySheet]:
        """The party's rows of the roster."""
        raise NotImplementedError

    @property
    def encounters(self) -> dict[str, Listed[AnySheet]]:
        """The roster's encounters by name."""
        raise NotImplementedError

    @property
    def targets(self) -> Targets:
        raise NotImplementedError

    @property
    def rules(self) -> Hashable:
        """The rules or options under which `start` begins a fight."""
        raise NotImplementedError

    def start(
        self,
        joining: Sequence[AnyMember],
        absent: Sequence[AnyMember],
        others: Listed[AnySheet],
        title: str,
        surprised: Surprised,
    ) -> FightHistory[AnyPartyScene]:
        """Return a new fight under the rules that the table plays by now."""
        raise NotImplementedError

    @property
    def on_offer(self) -> dict[AnySheet, bool]:
        """The other fighters that the form for a new fight lists, and whether each is ticked."""
        return {}

    def stays_with_the_party(self, ally: AnyMember) -> bool:
        """Return whether an ally is there for more than one encounter."""
        return True

    def why_not(self) -> str:
        """Return why no new fight can start now, or "" if one can."""
        return "Finish the attack under Turn first." if self.tracker.scene.attack else ""

    def members(self, keeps_wounds: bool = True) -> list[AnyMember]:
        """Return the party with its rows' numbers: the rows in their order, and then the rest."""
        scene = self.tracker.scene
        if not keeps_wounds:
            scene = scene.replace(fighters=(), absent=(), up=None, attack=None)
        return list(self._members(scene, tuple(self.rows)))

    def listed_members(self) -> list[AnyMember]:
        return self.members()[: len(self.rows)]

    def opening(self, joining: Iterable[AnyMember], allies: tuple[AnySheet, ...]) -> AnyPartyScene:
        """Return the scene with which a `fight` would begin, before its foes join."""
        state = (self.tracker.scene, tuple(self.rows), self.rules, self.targets)
        return self._opening(tuple(joining), allies, state)

    def _new_opening(
        self, joining: tuple[AnyMember, ...], allies: tuple[AnySheet, ...], state: Hashable
    ) -> AnyPartyScene:
        """`state` is all else that the scene depends on, and is part of the cache's key."""
        return self.fight(joining, Listed((), allies)).scene

    def fight(
        self,
        joining: Iterable[AnyMember],
        others: Listed[AnySheet],
        title: str = "",
        surprised: Surprised = "none",
        keeps_wounds: bool = True,
    ) -> FightHistory[AnyPartyScene]:
        """Return a fight of some `members` and others. The rest of the party sits it out."""
        joining, listed = list(joining), set(map(key_of, self.rows))
        ids, is_unhurt = {each.id for each in joining}, self.game.party.is_unhurt
        absent = [
            each
            for each in self.members(keeps_wounds)
            if each.id not in ids and (key_of(each) in listed or not is_unhurt(each))
        ]
        return self.start(joining, absent, others, title, surprised)
