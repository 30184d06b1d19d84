"""A Novus fight: how one starts, and its file."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Self

from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import is_aside
from novus_widgets.novus.encounter.rulings import join, join_wounded
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import party_and_foes
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.storage import envelope
from novus_widgets.storage.document import Document
from novus_widgets.storage.store import Store


class Fight(FightHistory[Scene]):
    """The steps of a Novus fight. `do` carries out a command from `commands.py`."""

    @classmethod
    def start(
        cls,
        fighters: Iterable[Fighter],
        rules: Rules = "standard",
        title: str = "",
        wounded: Iterable[Combatant] = (),
    ) -> Self:
        """Return a new fight. The `wounded` come from an earlier one, and keep their wounds."""
        draft = Draft(Scene(rules=rules))
        join_wounded(draft, wounded)
        join(draft, fighters)
        scene = draft.scene
        foes = party_and_foes(tuple(each.sheet for each in scene.fighters))[1]
        title = envelope.TITLE.check(title, "title").strip()
        title = title or (f"Fight with {foes[0].name}"[:80] if foes else "Fight")
        return cls(Document(Store(FIGHT), FIGHT.first(Snapshot(title, scene, tuple(draft.events)))))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(Document(Store(FIGHT), envelope.from_bytes(FIGHT, data)))

    def to_bytes(self) -> bytes:
        return envelope.to_bytes(FIGHT, self.document.history)

    @property
    def last_play(self) -> Snapshot[Scene]:
        """The last step in which a fighter acted or the turn passed, or else the first step.

        A ruling of the GM's that leaves the turn where it was is not one, nor is an open attack.
        """
        steps = self.steps
        for before, step in zip(reversed(steps[:-1]), reversed(steps), strict=False):
            if step.scene.up != before.scene.up or not all(map(is_aside, step.events)):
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

    def __repr__(self) -> str:
        return f"Fight({self.title!r}, round={self.scene.round}, steps={len(self.steps)})"
