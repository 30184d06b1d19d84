"""What a fighter has declared, in words."""

from novus_widgets.fight.scene import names_in
from novus_widgets.novus.encounter.canceling import is_reaction
from novus_widgets.novus.encounter.declarations import titled
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.views.novus.events import plan_text


def plan_left(scene: Scene, each: Combatant) -> str:
    """Return what is left of a fighter's declaration. After their turn, only reactions are."""
    left = [a for a in each.declared or () if each.turn != "done" or is_reaction(scene, a.step)]
    return plan_text(titled(scene, left), names_in(scene)) if left and each.fighting else ""
