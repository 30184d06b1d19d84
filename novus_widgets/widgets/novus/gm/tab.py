"""The shared tracker's types, filled in with Novus's scene and fighters."""

from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.widgets.fight import tab

Tab = tab.Tab[Scene, Combatant]
Tracker = tab.Tracker[Scene]
