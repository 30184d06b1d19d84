"""Draws any game's party between fights."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from novus_widgets.core.wording import plain
from novus_widgets.fight.scene import AnyParticipant
from novus_widgets.views.blocks import HitsBar, Table, Text
from novus_widgets.views.page import Content


@dataclass(frozen=True)
class PartyView(Generic[AnyParticipant]):
    """Puts a member's state into one game's words.

    Args:
        hits_word: What the game calls hits.
        full_hits: Returns a member's hits when unhurt, or None if their sheet does not say.
        wounds: Returns the words for what else ails a member.
    """

    hits_word: str
    full_hits: Callable[[AnyParticipant], int | None]
    wounds: Callable[[AnyParticipant], Iterable[str]]

    def state_text(self, each: AnyParticipant) -> str:
        """Return a member's state in a few words, such as "12 of 44 hits, bleeding 1"."""
        if each.health == "dead":
            return "dead"
        return ", ".join([self._hits_text(each), *self.wounds(each)])

    def _hits_text(self, each: AnyParticipant) -> str:
        if (full := self.full_hits(each)) is None:
            return f"{-each.hits} damage"
        return f"{plain(each.hits)} of {full} {self.hits_word}"

    def hits_bar(self, each: AnyParticipant) -> Content:
        """Return a fighter's bar of hits. One who was ruled dead with hits to spare has none."""
        if (full := self.full_hits(each)) is None:
            return self._hits_text(each)
        return "–" if each.health == "dead" and each.hits > 0 else HitsBar(each.hits, full)

    def hits_cell(self, each: AnyParticipant) -> Content:
        """Return a member's bar of hits, with their wounds below it."""
        return "dead" if each.health == "dead" else [self.hits_bar(each), self._wounds(each)]

    def table(
        self,
        members: Iterable[AnyParticipant],
        name: Callable[[AnyParticipant], Content],
        rest: Callable[[AnyParticipant], Content],
    ) -> Content:
        """Return each member's state, between the cells that `name` and `rest` give."""
        rows: list[list[Content]] = [
            [[name(each), self._wounds(each)], self.hits_bar(each), rest(each)] for each in members
        ]
        heals = "Rest heals" if any(row[2] for row in rows) else ""
        return bool(rows) and Table(["In the next fight", self.hits_word.capitalize(), heals], rows)

    def _wounds(self, each: AnyParticipant) -> Content:
        states = ", ".join(self.wounds(each))
        return states and Text(states, quiet=True)
