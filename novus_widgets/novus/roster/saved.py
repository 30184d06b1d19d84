"""How a roster is saved and read back."""

from typing import Any

from novus_widgets.core.wording import listed
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.columns import heading_for_note
from novus_widgets.novus.roster.fighters import Fighters, as_roster
from novus_widgets.novus.roster.reading import Sheet, parse_roster
from novus_widgets.storage.envelope import list_of
from novus_widgets.storage.kinds import Kind


class RosterKind(Kind[Fighters]):
    name = noun = "roster"
    format = "novus-roster-history"

    def title(self, value: Fighters) -> str:
        names = [each.name[:20] for each in value[:2]]
        return listed(names + ([f"{len(value) - 2} more"] if len(value) > 2 else [])) or "Nobody"

    def from_data(self, data: Any) -> Fighters:
        return as_roster(Fighter(**each) for each in list_of(dict, data, "value"))

    def read_headerless(self, data: bytes) -> Fighters:
        return parse_roster(
            data, "utf-8", lambda sheets: [*map(_with_notes_marked, sheets)]
        ).fighters


def _with_notes_marked(sheet: Sheet) -> Sheet:
    """The first release wrote a note such as "Qty" under its own heading, and it stays a note."""
    header = sheet.table.header
    cells = tuple(cell if cell == "Hits" else heading_for_note(cell) for cell in header.cells)
    return Sheet(sheet.table._replace(header=header._replace(cells=cells)))


ROSTER = RosterKind()
