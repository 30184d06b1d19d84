"""The game master's widgets: the tracker, the roster and the house-rules editor."""
