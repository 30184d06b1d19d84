"""What the calculators of whole fights share: fighters that a roster can supply."""

from collections.abc import Sequence
from typing import Any

from novus_widgets.views.blocks import Group
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Asked, Calculator
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form, fighters_in


class Matchup(Calculator[Asked]):
    """`roster` is a list of fighters, or a Roster widget to follow."""

    def __init__(self, value: Asked | None = None, roster: object = None, **options: Any) -> None:
        fighters_in(roster)
        self.roster = roster
        super().__init__(value, **options)
        self.follow(roster)

    def fighter(self, path: str, key: str, shown: Sequence[str] = BOTH, title: str = "") -> Content:
        fields = self.fields.inside(path)
        form = fighter_form(fields, shown, self.roster, self.value.at("rules"))
        return Group(title or fields.value.name, form, boxed=True, key=key)
