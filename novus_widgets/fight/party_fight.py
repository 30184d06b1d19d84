"""A fight whose party follows its rows of the roster."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from novus_widgets.fight.events import Event
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.party import AnyPartyScene, PartyRules
from novus_widgets.storage import envelope
from novus_widgets.storage.document import Document
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Store


class PartyFight(FightHistory[AnyPartyScene]):
    """Edits to `rows`, the roster's party, count whenever the party is between fights."""

    kind: ClassVar[Kind[Any]]
    party_rules: ClassVar[PartyRules[Any, Any, Any]]

    rows: Sequence[Any] = ()
    _updated: tuple[Snapshot[AnyPartyScene], Sequence[Any], Snapshot[AnyPartyScene]] | None = None

    @classmethod
    def opening_with(
        cls, scene: AnyPartyScene, events: Iterable[Event], title: str, first_foe: str
    ) -> Self:
        """Return a fight that has only its setup. With no `title`, it is named after a foe."""
        title = envelope.TITLE.check(title, "title").strip()
        title = title or (f"Fight with {first_foe}"[:80] if first_foe else "Fight")
        return cls(Document(Store(cls.kind), cls.kind.first(Snapshot(title, scene, tuple(events)))))

    @property
    def present(self) -> Snapshot[AnyPartyScene]:
        saved, known = self.document.value, self._updated
        if not (self.rows and saved.scene.is_between_fights):
            return saved
        if known is None or known[0] is not saved or known[1] != self.rows:
            scene = self.party_rules.with_rows(saved.scene, self.rows)
            updated = saved if scene is saved.scene else saved._replace(scene=scene)
            known = self._updated = saved, self.rows, updated
        return known[2]

    def __repr__(self) -> str:
        return f"Fight({self.title!r}, round={self.scene.round}, steps={len(self.steps)})"
