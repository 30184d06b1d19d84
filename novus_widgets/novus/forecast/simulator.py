"""Novus's simulation, as the shared questions use it."""

from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.novus.forecast import cost, simulation

SIMULATOR = Simulator("hits", simulation.batches, cost.seconds, cost.rounds_needed)
