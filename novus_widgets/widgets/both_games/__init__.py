"""Widgets that serve both Novus and Nord."""
