"""The Novus order of acting, in which each foe has a menu for what players see of it."""

from functools import partial

from novus_widgets.novus.encounter.commands import HurtBoxEntry, SetVisibility
from novus_widgets.novus.encounter.gm_commands import HELP
from novus_widgets.novus.encounter.scene import Scene, Visibility
from novus_widgets.views.novus.fight import order_table
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fight.order_list import OrderList
from novus_widgets.widgets.novus.gm.tab import Tracker

VISIBILITIES: dict[Visibility, str] = {"hidden": "hidden", "seen": "seen", "revealed": "revealed"}


class NovusOrderList(OrderList[Scene]):
    def __init__(self, tracker: Tracker) -> None:
        how = f"A foe's menu sets what players see of it. {HELP}"
        super().__init__(
            tracker, order_table, lambda ids, text: HurtBoxEntry(fighters=ids, text=text), how
        )

    def _hideable(self) -> set[int]:
        """Return the ids of the foes. At a table, an ally with no seat is shown as a foe is."""
        scene = self.scene
        if self.tracker.context.table:
            return {each.id for each in scene.fighters} - self.seated.keys()
        party = {each.id for each in scene.party if each.visibility == "seen"}
        return {each.id for each in scene.fighters} - party

    def visibility_controls(self) -> dict[int, Content]:
        hideable = self._hideable()
        return {
            each.id: Choice(
                f"What players see of {each.name}",
                VISIBILITIES,
                each.visibility,
                partial(self._set_visibility, each.id),
                key=f"Visibility {each.id}",
            )
            for each in self.scene.fighters
            if each.id in hideable
        }

    def _set_visibility(self, who: int, visibility: Visibility) -> None:
        foes = sorted(self._hideable().intersection(self.with_ticked(who)))
        self.do_in_row(who, SetVisibility(fighters=foes, visibility=visibility))
