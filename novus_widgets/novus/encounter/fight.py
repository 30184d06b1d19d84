"""A Novus fight: how one starts, and its file."""

from collections.abc import Iterable
from typing import Self

from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.encounter.draft import Draft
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
        targets: Targets = DEFAULT_TARGETS,
    ) -> Self:
        """Return a new fight. The `wounded` come from an earlier one, and keep their wounds."""
        draft = Draft(Scene(rules=rules, targets=targets))
        join_wounded(draft, wounded)
        join(draft, fighters)
        scene = draft.scene
        foes = party_and_foes(tuple(each.sheet for each in scene.fighters))[1]
        title = envelope.TITLE.check(title, "title").strip()
        title = title or (f"Fight with {foes[0].name}"[:80] if foes else "Fight")
        return cls(Document(Store(FIGHT), FIGHT.first(Snapshot(title, scene, tuple(draft.events)))))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.read(FIGHT, data)

    def __repr__(self) -> str:
        return f"Fight({self.title!r}, round={self.scene.round}, steps={len(self.steps)})"
