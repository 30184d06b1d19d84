"""A seat at a table that plays Novus."""

from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.visibility import FightView
from novus_widgets.widgets.fight.seat import Seat


class NovusSeat(Seat[FightView]):
    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def is_in_the_fight(self) -> bool:
        return self.fighter_in(self.scene) is not None

    @property
    def me(self) -> Combatant:
        """The seat's character, who must be in the fight."""
        who = self.fighter_in(self.scene)
        assert who is not None
        return self.scene[who]
