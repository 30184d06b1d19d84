"""Draws what players may see of any game's fight: whose turn it is, the order and recent events."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from novus_widgets.core.wording import plain
from novus_widgets.fight.scene import Participant
from novus_widgets.fight.visibility import SeenStep, View
from novus_widgets.views.blocks import Answer, Items, Section, Table, Text
from novus_widgets.views.page import Content
from novus_widgets.views.party import PartyView


class TableViews(Generic[View]):
    """The blocks that the phones and the TV share. A game's subclass supplies the words."""

    party_view: PartyView[Any]

    def in_order(self, view: View) -> Sequence[Any]:
        """Return the visible fighters in acting order. Each has an initiative `count`, or None."""
        raise NotImplementedError

    def rough_state(self, each: Any) -> str:
        """Return how hurt a foe looks, for when players may not see its numbers."""
        raise NotImplementedError

    def details(self, view: View, each: Any) -> Iterable[str]:
        """Return the lines to show under a fighter's name. Empty ones are left out."""
        raise NotImplementedError

    def next_up(self, view: View) -> Participant | None:
        """Return who acts after whoever is up, as far as players can tell."""
        raise NotImplementedError

    def up_text(self, view: View) -> str:
        """Return whom the table is waiting for."""
        raise NotImplementedError

    def step_text(self, view: View, step: SeenStep) -> str:
        """Return one of `view.recent` in words, or "" if it is not worth a line."""
        raise NotImplementedError

    def own_result(self, view: View, who: int) -> Content:
        """Return the last recent step that concerns a fighter. A roll or a blow is shown large."""
        raise NotImplementedError

    def headline(self, view: View) -> Content:
        """Return the round's number, who is up and who is next."""
        scene = view.scene
        if not scene.has_started:
            return Answer("No fight yet", "The GM will ask for initiative.")
        then = self.next_up(view) if scene.up is not None else None
        detail = self.up_text(view) + (f", and {then.name} is next" if then else "")
        return Answer(f"Round {scene.round}", detail)

    def order(self, view: View) -> Content:
        """Return the order of acting as a table, with whoever is up marked."""
        ordered, party = self.in_order(view), self.party_view
        rows: list[list[Content]] = [
            [
                [each.name, [Text(line, quiet=True) for line in self.details(view, each) if line]],
                "–" if each.count is None else plain(each.count),
                party.hits_bar(each) if each.id in view.known else self.rough_state(each),
            ]
            for each in ordered
        ]
        up = [index for index, each in enumerate(ordered) if each.id == view.scene.up]
        head = ["Fighter", "Count", party.hits_word.capitalize()]
        return Section("", Table(head, rows, marked=up), key="Order")

    def recent_events(self, view: View, most: int) -> Content:
        """Return the last steps in words, the latest first."""
        lines = [line for step in view.recent[:most] if (line := self.step_text(view, step))]
        return bool(lines) and Section("What happened", Items(lines), key="Recent")
