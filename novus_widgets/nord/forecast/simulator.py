"""Nord's simulation, as the shared questions use it."""

from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.nord.forecast import simulation, workload

SIMULATOR = Simulator("hit points", simulation.batches, workload.rounds_needed, workload.pairings)
