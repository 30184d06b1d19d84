"""Saved documents: their undo history, their stored form, and where they are stored."""
