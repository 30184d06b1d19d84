"""A saved Nord fight. `fight/saved.py` has its form."""

from novus_widgets.fight.saved import FightKind
from novus_widgets.nord.encounter.events import Event
from novus_widgets.nord.encounter.scene import Combatant, Scene


class NordFightKind(FightKind[Scene]):
    name = format = "nord-fight"

    scene_type, fighter_type, event_type = Scene, Combatant, Event
    lasting_fields = ("options", "round", "up", "has_started", "is_surprise_round", "targets")
    passing_fields = ("attack", "queue", "plain")


FIGHT = NordFightKind()
