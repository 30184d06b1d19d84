"""A roster: the party and its foes, read from a file, written back, and rolling together."""
