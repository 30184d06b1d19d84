"""Forecasts of Nord fights, by seeded simulation of plain turns."""
