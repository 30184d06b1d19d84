"""A player's own character in play, away from a shared table."""
