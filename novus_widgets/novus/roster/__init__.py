"""Rosters of the party and its foes: reading them, writing them, and rolling for the party."""
