"""A seat at a table that plays Novus."""

from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.encounter.visibility import FightView
from novus_widgets.widgets.fight.seat import Seat


class NovusSeat(Seat[FightView]):
    def look(self) -> None:
        super().look()
        self._who = self.fighter_in(self.scene)

    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def is_in_the_fight(self) -> bool:
        return self._who is not None

    @property
    def sitting_out(self) -> Scene | None:
        """A scene with the seat's character alone in it, if they sit this fight out."""
        found = tuple(each for each in self.scene.absent if each.name == self.name)
        return Scene(rules=self.scene.rules, fighters=found) if found else None

    @property
    def me(self) -> Combatant:
        """The seat's character, who must be in the fight."""
        assert self._who is not None
        return self.scene[self._who]
