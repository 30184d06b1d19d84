"""Basic types and helpers that every other layer uses. Nothing here depends on dice or a game."""
