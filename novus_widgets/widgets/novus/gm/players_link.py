"""The link and QR code that put a row of the roster on its player's phone."""

from collections.abc import Callable

from novus_widgets.novus.player.party_member import saved_character_of
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.novus.roster.fighters import Fighters, party_and_foes
from novus_widgets.novus.ruleset.rules import default_rules
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.share import Share


class PlayersLink:
    def __init__(self, roster: Callable[[], Fighters]) -> None:
        self._roster = roster
        self._name = ""
        self._share = Share("Player's link")

    def compose(self) -> Blocks:
        party, foes = party_and_foes(self._roster())
        rows = {each.name: each for each in (*party, *foes)}
        if not rows:
            yield Note("Add a fighter first.")
            return
        row = rows.get(self._name, party[0])
        yield Row(Choice("For", {name: name for name in rows}, row.name, setter(self, "_name")))
        if row in foes:
            yield Note(
                f"{row.name} is not in the party. Anyone with this link can see its numbers.",
                "warn",
            )
        about = f"It opens the play page as {row.name}. Your roster's extra columns are left out."
        yield self._share.box_or_refusal(
            lambda: personal_query(saved_character_of(row, default_rules())), about
        )
