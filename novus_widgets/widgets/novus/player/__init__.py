"""The player's widgets: the play page, My character and the first fight."""
