"""The base of the combat calculators, whose fighters a roster can supply."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import parts_of
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import edited
from novus_widgets.views.blocks import Section
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Asked, Calculator
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form, fighters_in


class Matchup(Calculator[Asked]):
    """A calculator with fighters. `roster` is a list of fighters, or a Roster widget to follow."""

    def __init__(self, value: Asked | None = None, roster: object = None, **options: Any) -> None:
        fighters_in(roster)
        self.roster = roster
        super().__init__(value, **options)
        self.follow(roster, self._roster_changed)

    def _roster_changed(self, change: Any) -> None:
        """Apply the roster's edits to the fighters that came from it."""
        edits = edited(change["old"], change["new"])
        parts = [(path, part) for path, part in parts_of(self.value) if isinstance(part, Fighter)]
        with suppress(InputError):  # the question is then shown as no longer the roster's
            self.ask(
                self.value.replace(**{path: edits[was] for path, was in parts if was in edits})
            )
        self.refresh()

    def fighter_section(
        self, path: str, key: str, shown: Sequence[str] = BOTH, title: str = ""
    ) -> Content:
        fields = self.fields.inside(path)
        form = fighter_form(fields, shown, self.roster, self.value.at("rules"))
        return Section(title or fields.value.name, form, boxed=True, key=key)
