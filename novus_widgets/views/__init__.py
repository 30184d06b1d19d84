"""Turns values into blocks, and blocks into HTML and plotly figures."""
