"""The parts of a fight that depend on no game: commands, events, viewers, order and history."""
