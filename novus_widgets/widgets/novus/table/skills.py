"""A seated player's own skill rolls and Saves, which the GM has not asked for on the page."""

from novus_widgets.core.wording import signed
from novus_widgets.novus.check import TN, Check, Save
from novus_widgets.novus.encounter.checks import check_for, is_save, usual_tn
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.roster.party_roll import skills_of
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Choice, Number
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.panel import Embed


class SkillRolls:
    def __init__(self, seat: NovusSeat) -> None:
        self._seat = seat
        self._skill = ""
        self._tn: int | None = None
        self._result: RollResult | None = None
        self._tray = DiceTray(lambda dice: self._check.play(dice), self._show, off=self._show)

    def _show(self, result: RollResult | None = None) -> None:
        self._result = result

    @property
    def _check(self) -> Check | Save:
        scene, me, skill = self._seat.scene, self._seat.me, self._skill
        return check_for(scene, me.id, skill, self._tn, is_action=not is_save(skill))

    def _choose(self, skill: str) -> None:
        self._skill, self._tn, self._result = skill, None, None
        self._tray.clear()

    def _set_tn(self, tn: int) -> None:
        self._tn = tn
        self._tray.play_again()

    def compose(self) -> Blocks:
        skills = list(skills_of([self._seat.me.sheet]))
        if self._skill not in skills:
            self._choose(skills[0])
        tn = usual_tn(self._seat.scene, self._skill) if self._tn is None else self._tn
        choice = Choice("Skill or Save", {name: name for name in skills}, self._skill, self._choose)
        yield Row([choice, Number("TN", tn, self._set_tn, TN)])
        self._tray.label = f"Roll {self._skill} {signed(self._check.total_bonus)}"
        yield Embed(self._tray, "Skill")
        yield self._result and Section("", shown(self._result), key="Result")
        yield Text(
            "Only you see this roll. Everyone sees the rolls that the GM asks for.", quiet=True
        )
