"""The form for the whole party's roll."""

from typing import Any

from novus_widgets.core.wording import next_name
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.roster.fighters import Fighters, as_roster, sides
from novus_widgets.novus.roster.party_roll import (
    SAVES,
    Member,
    PartyRoll,
    members,
    save_title,
    skills_of,
)
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.novus.fighter_form import fighters_in


class PartyRollCalculator(Calculator[PartyRoll]):
    """The calculator for a PartyRoll. With a roster, it takes the bonuses from its sheets."""

    asks = (PartyRoll,)

    def __init__(self, value: PartyRoll | None = None, roster: Any = None, **options: Any) -> None:
        super().__init__(value, **options)
        self._roster = roster
        self._side = ""
        self.tray.label = "Roll for everyone"
        self.follow(roster, self._roster_changed)
        if value is None:
            self._reload()

    @property
    def _fighters(self) -> Fighters:
        return as_roster(fighters_in(self._roster))

    def _roster_changed(self, change: object) -> None:
        self._reload()

    def _reload(self, skill: str = "", side: str | None = None) -> None:
        if not (known := sides(self._fighters)):
            return
        ask = self.ask_anew if skill or side is not None else self.ask
        side = self._side if side is None else side
        self._side = side if side in known else known[0]
        rolling = [each for each in self._fighters if each.side == self._side]
        offered = skills_of(self._fighters)
        skill = skill or (self.value.skill if self.value.skill in offered else offered[0])
        ask(self.value.replace(skill=skill, party=members(rolling, skill, self.value.rules)))

    def form(self) -> Blocks:
        fields, fighters = self.fields, self._fighters
        if fighters:
            skills = {name: name for name in skills_of(fighters)}
            who = {side: side_name(side) for side in sides(fighters)}
            yield Row(
                [
                    Choice("Skill or Save", skills, self.value.skill, self._reload),
                    len(who) > 1
                    and Choice("Who rolls", who, self._side, lambda side: self._reload(side=side)),
                    fields("tn"),
                ]
            )
        else:
            yield Row([fields("skill", hint=f"A skill, or: {', '.join(SAVES)}"), fields("tn")])
        is_skill = not save_title(self.value.skill)
        bonuses = fields.entries(
            "party",
            "roller",
            lambda each: [each("name"), each("bonus"), is_skill and each("unskilled")],
            lambda: Member(
                name=next_name("Fighter", [each.name for each in self.value.party]), bonus=0
            ),
        )
        yield Fold("Change a bonus for this roll", bonuses)
