"""The player's widgets: the character sheet and the play page."""
