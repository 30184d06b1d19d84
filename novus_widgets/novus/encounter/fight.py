"""A fight: its steps so far, with undo and redo."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Self

from novus_widgets.core.errors import InputError
from novus_widgets.novus.encounter import saved
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.rulings import join, join_wounded
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.turns import settle
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import party_and_foes
from novus_widgets.novus.rules import Rules

_HEADER_ROOM = 2000


class Fight:
    """The first step sets the fight up, and cannot be undone."""

    def __init__(self, record: saved.Saved) -> None:
        self.title, self._entries, self._undone, self.notice = record

    @classmethod
    def start(
        cls,
        fighters: Iterable[Fighter],
        rules: Rules = "standard",
        title: str = "",
        veterans: Iterable[Combatant] = (),
    ) -> Self:
        """A new fight. `veterans` come from an earlier one, and keep their wounds."""
        draft = Draft(Scene(rules=rules))
        join_wounded(draft, veterans)
        join(draft, fighters)
        scene = draft.scene
        foes = party_and_foes(tuple(each.sheet for each in scene.fighters))[1]
        title = saved.TITLE.check(title, "title").strip()
        title = title or (f"Fight with {foes[0].name}"[:80] if foes else "Fight")
        return cls(saved.Saved(title, [saved.entry(None, scene, tuple(draft.log))], 0, ""))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(saved.from_bytes(data))

    def to_bytes(self) -> bytes:
        return saved.to_bytes(self.title, self._entries, self._undone)

    @property
    def steps(self) -> list[saved.Entry]:
        """Those that have not been undone."""
        return self._entries[: len(self._entries) - self._undone]

    @property
    def scene(self) -> Scene:
        return self._entries[-1 - self._undone].scene

    @property
    def can_undo(self) -> bool:
        return self._undone < len(self._entries) - 1

    @property
    def can_redo(self) -> bool:
        return self._undone > 0

    def undo(self) -> None:
        if not self.can_undo:
            raise InputError("There is nothing to undo.")
        self._undone += 1

    def redo(self) -> None:
        if not self.can_redo:
            raise InputError("There is nothing to redo.")
        self._undone -= 1

    @contextmanager
    def step(self) -> Iterator[Draft]:
        """Everything done to the draft becomes one step, or nothing does if an error is raised."""
        draft = Draft(self.scene)
        yield draft
        settle(draft)
        entries = [*self.steps, saved.entry(self.scene, draft.scene, tuple(draft.log))]
        # A fight must never grow past what can be opened again.
        size = sum(len(each.line) + 2 for each in entries) + _HEADER_ROOM
        if len(entries) > saved.MOST_STEPS or size > saved.MOST_BYTES:
            raise InputError(
                f"This fight has reached its limit of {saved.MOST_STEPS:,} steps or "
                f"{saved.MOST_BYTES / 1e6:g} MB. Start a new one that keeps the party's wounds."
            )
        self._entries, self._undone = entries, 0

    def hits_by_round(self) -> dict[str, dict[int, int]]:
        """Each fighter's hits by name: at the start (0), after each round, and as they are now."""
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

    def log_text(self) -> str:
        return "\n".join([self.title, "", *(line for each in self.steps for line in each.log), ""])

    def __repr__(self) -> str:
        return f"Fight({self.title!r}, round={self.scene.round}, steps={len(self.steps)})"
