"""Draws what players may see of any game's fight: whose turn it is, the order and recent events."""

from collections.abc import Iterable
from typing import Generic, NamedTuple

from novus_widgets.core.wording import plain
from novus_widgets.fight.scene import Participant
from novus_widgets.fight.visibility import SeenStep, View
from novus_widgets.views.blocks import Answer, Items, Section, Table, Text
from novus_widgets.views.page import Content


class OrderRow(NamedTuple):
    """One fighter in the order of acting. `details` are the lines under the name."""

    fighter: Participant
    initiative: int | None
    hits: Content
    details: Iterable[str]


class TableViews(Generic[View]):
    """The blocks that the phones and the TV share. A game's subclass supplies the words."""

    hits_heading: str

    def rows(self, view: View) -> list[OrderRow]:
        """Return the fighters in acting order."""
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
        ordered = self.rows(view)
        rows: list[list[Content]] = [
            [
                [each.fighter.name, [Text(line, quiet=True) for line in each.details if line]],
                "–" if each.initiative is None else plain(each.initiative),
                each.hits,
            ]
            for each in ordered
        ]
        up = [index for index, each in enumerate(ordered) if each.fighter.id == view.scene.up]
        head = ["Fighter", "Count", self.hits_heading]
        return Section("", Table(head, rows, marked=up), key="Order")

    def recent_events(self, view: View, most: int) -> Content:
        """Return the last steps in words, the latest first."""
        lines = [line for step in view.recent[:most] if (line := self.step_text(view, step))]
        return bool(lines) and Section("What happened", Items(lines), key="Recent")
