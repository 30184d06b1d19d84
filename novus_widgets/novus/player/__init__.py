"""A player's own character, and how it is saved and shared."""
