"""The parts of a simulated battle, and of a day of battles, that depend on no game."""
