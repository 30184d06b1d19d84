"""Thin forms over questions. No game arithmetic lives here."""
