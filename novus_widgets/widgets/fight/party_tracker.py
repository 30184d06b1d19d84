"""A tracker whose party goes on from fight to fight, in any game."""

from typing import Any

from novus_widgets.fight.events import PartyUpdated
from novus_widgets.fight.history import FightHistory
from novus_widgets.fight.party import AnyPartyScene, by_key
from novus_widgets.fight.party_changes import BringState
from novus_widgets.fight.party_fight import PartyFight
from novus_widgets.storage.history import Held
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.slots import folder_slot
from novus_widgets.views.blocks import Note
from novus_widgets.views.page import Content
from novus_widgets.widgets.fight.next_fight import NextFight
from novus_widgets.widgets.fight.tab import PartyChanges
from novus_widgets.widgets.fight.tracker import FightTracker
from novus_widgets.widgets.history_controls import HistoryControls

NO_UNDO = (
    "Undoing this step would erase the wounds and deaths that the party brought from later "
    "fights. To change a member's state, use Overrule."
)


class PartyTracker(FightTracker[AnyPartyScene]):
    """A game's subclass sets `next_fight`, writes `_first_fight`, and calls `_open_history`."""

    fight: PartyFight[AnyPartyScene]
    next_fight: NextFight[AnyPartyScene, Any, Any]
    _runs_the_campaign = False  # whether its fight is the campaign's current one

    @property
    def is_between_fights(self) -> bool:
        return self.scene.is_between_fights

    def _first_fight(self) -> FightHistory[AnyPartyScene]:
        """Return the fight to show until one has been begun or resumed."""
        raise NotImplementedError

    def _open_history(self, key: str) -> None:
        """Set `history`, with `key` as its slot. A campaign's own page tries its slot first."""
        first = self._first_fight().document
        self.history = HistoryControls(self, first.kind, first.value, self.fight_changed, key=key)
        slots = self.history.document.slots
        if folder := self.context.campaign_folder:
            slots.campaign = [*slots.campaign, folder_slot(folder.home)]
        if self._runs_the_campaign:
            slots.own = [*slots.campaign, *slots.own]

    def _set_up_again(self) -> None:
        """Have a fight that has not begun follow the roster and the rules."""
        if not self.fight.document.has_begun:
            self.fight.document.start(self._first_fight().document.value)

    def notices(self) -> Content:
        folder = self.context.campaign_folder
        return folder is not None and folder.error and Note(folder.error, "warn")

    def party_changes(self, other: AnyPartyScene) -> PartyChanges[AnyPartyScene] | None:
        game, now = self.next_fight.game, self._scene_with_the_party(other)
        if now is None or not (pairs := game.party.differences(now, other)):
            return None
        state = game.view.state_text
        lines = [
            f"{each.name}: {state(each)} now; {state(there) if there else 'not'} in that fight."
            for each, there in pairs
        ]
        change: BringState[Any] = BringState(members=[each for each, _ in pairs])
        return PartyChanges(lines, game.commands.ChangeParty(change=change))

    def _scene_with_the_party(self, other: AnyPartyScene) -> AnyPartyScene | None:
        """Return the scene of the campaign's current fight, if `other` could take its place."""
        document = self.fight.document
        ids = (id for slot in document.slots.campaign for id in document.store.recent(slot))
        record = (id := next(ids, None)) and document.peek(id)
        if not record or by_key(record.value.scene).keys().isdisjoint(by_key(other)):
            return None
        return record.value.scene

    def why_no_undo(self) -> str:
        is_brought = any(isinstance(event, PartyUpdated) for event in self.fight.present.events)
        return NO_UNDO if is_brought else ""

    def _saved_beside_the_fights(
        self, kind: Kind[Held], first: Held, key: str
    ) -> HistoryControls[Held]:
        """Open something that belongs to the campaign, or else to the roster that `key` names."""
        saved = HistoryControls(self, kind, first, lambda: None, key=key)
        if self._runs_the_campaign:
            saved.document.slots.own = self.fight.document.slots.campaign
        saved.resume_now()
        return saved
