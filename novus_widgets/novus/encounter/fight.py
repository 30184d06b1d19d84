"""A fight: its steps so far, with undo and redo."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal, Self

from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.rulings import join, join_wounded
from novus_widgets.novus.encounter.saved import FIGHT, OpenAttack, Snapshot
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.turns import settle
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import party_and_foes
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.storage import envelope
from novus_widgets.storage.document import Document
from novus_widgets.storage.store import Store


class Fight:
    """The first step sets the fight up, and cannot be undone."""

    def __init__(self, document: Document[Snapshot]) -> None:
        self.document = document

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
        title = envelope.TITLE.check(title, "title").strip()
        title = title or (f"Fight with {foes[0].name}"[:80] if foes else "Fight")
        return cls(Document(Store(FIGHT), FIGHT.first(Snapshot(title, scene, tuple(draft.log)))))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(Document(Store(FIGHT), envelope.from_bytes(FIGHT, data)))

    def to_bytes(self) -> bytes:
        return envelope.to_bytes(FIGHT, self.document.history)

    @property
    def title(self) -> str:
        return self.document.value.title

    @property
    def notice(self) -> str:
        return self.document.value.notice

    @property
    def scene(self) -> Scene:
        return self.document.value.scene

    @property
    def attack(self) -> OpenAttack | None:
        return self.document.value.attack

    @property
    def steps(self) -> list[Snapshot]:
        """Those that have not been undone."""
        return [step.value for step in self.document.history.done]

    @property
    def can_undo(self) -> bool:
        return self.document.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.document.history.can_redo

    def undo(self) -> None:
        self.document.undo()

    def redo(self) -> None:
        self.document.redo()

    @contextmanager
    def step(self, attack: Literal["open", "made", "dropped"] = "open") -> Iterator[Draft]:
        """Everything done to the draft becomes one step, or nothing does if an error is raised.

        `attack` is what becomes of one that is held. It also ends with either of its fighters.
        """
        draft, held = Draft(self.scene), self.attack
        yield draft
        settle(draft)
        if held and (attack != "open" or not {held.who, held.foe} <= draft.fighters.keys()):
            held = None
        moment = self.document.value._replace(scene=draft.scene, log=tuple(draft.log), attack=held)
        self.document.step(moment, merge=attack == "made" and self._is_mid_attack)

    def hold(self, attack: OpenAttack) -> None:
        """Keep an attack as far as it has been played. From roll to end it is one step."""
        self.document.step(
            self.document.value._replace(log=(), attack=attack), merge=self._is_mid_attack
        )

    @property
    def _is_mid_attack(self) -> bool:
        """Whether the last step did nothing but hold an attack."""
        if self.attack is None or self.document.value.log or not self.can_undo:
            return False
        return self.document.history.undo().present.value.scene == self.scene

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
