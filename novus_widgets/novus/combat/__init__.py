"""Novus attacks, Combat Boons and special situations."""
