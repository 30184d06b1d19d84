"""A seat at a table that plays Novus."""

from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.visibility import FightView
from novus_widgets.widgets.fight.seat import Seat


class NovusSeat(Seat[FightView, Scene, Combatant]):
    @property
    def sitting_out(self) -> Scene | None:
        """A scene with the seat's character alone in it, if they sit this fight out."""
        me = self.absentee
        return Scene(rules=self.scene.rules, fighters=(me,)) if me else None
