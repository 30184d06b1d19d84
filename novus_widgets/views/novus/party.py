"""Draws a Novus party's state between fights."""

from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.party import PartyView

PARTY_VIEW = PartyView[Combatant]("hits", lambda f: f.sheet.hits, lambda f: conditions(f, 1))
