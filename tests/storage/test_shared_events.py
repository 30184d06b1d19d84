"""A saved fight opens whichever modules the process happens to have loaded."""

import subprocess
import sys

import pytest

READ = """
from novus_widgets.{game}.encounter.saved import FIGHT
read = FIGHT.event_type.from_data
assert read(dict(type="Renamed", before="Ash", after="Ashe")).after == "Ashe"
assert read(dict(type="LeftTheParty", who=2)).who == 2
assert read(dict(type="PartyUpdated")).is_aside
"""


@pytest.mark.parametrize("game", ["novus", "nord"])
def test_the_partys_events_are_read_before_any_command_is_imported(game):
    subprocess.run([sys.executable, "-c", READ.format(game=game)], check=True)
