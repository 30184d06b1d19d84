"""Novus's simulation, as the shared questions use it."""

from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.novus.forecast import simulation, workload

SIMULATOR = Simulator("hits", simulation.batches, workload.rounds_needed, workload.pairings)
