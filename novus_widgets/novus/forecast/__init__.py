"""Forecasts of a whole fight: exact for a duel, and simulated for a battle."""
