"""The shared frame's tab and tracker, for a Nord fight."""

from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.widgets.fight import tab

Tab = tab.Tab[Scene, Combatant]
Tracker = tab.Tracker[Scene]
