"""Nord's simulation, as the shared questions use it."""

from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.nord.forecast import cost, simulation

SIMULATOR = Simulator("hit points", simulation.batches, cost.seconds, cost.rounds_needed)
