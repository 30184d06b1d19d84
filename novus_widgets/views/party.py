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
        full_hits: Returns a member's hits when unhurt.
        wounds: Returns the words for what else ails a member.
    """

    hits_word: str
    full_hits: Callable[[AnyParticipant], int]
    wounds: Callable[[AnyParticipant], Iterable[str]]

    def state_text(self, each: AnyParticipant) -> str:
        """Return a member's state in a few words, such as "12 of 44 hits, bleeding 1"."""
        if each.health == "dead":
            return "dead"
        hits = f"{plain(each.hits)} of {self.full_hits(each)} {self.hits_word}"
        return ", ".join([hits, *self.wounds(each)])

    def hits_bar(self, each: AnyParticipant) -> Content:
        """Return a fighter's bar of hits. One who was ruled dead with hits to spare has none."""
        is_ruled_dead = each.health == "dead" and each.hits > 0
        return "–" if is_ruled_dead else HitsBar(each.hits, self.full_hits(each))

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
