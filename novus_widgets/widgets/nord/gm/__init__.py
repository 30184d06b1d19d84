"""The game master's page for Nord: the tracker and its tabs."""
