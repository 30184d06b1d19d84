"""One fight, step by step: its state, what changes it, and its saved log."""
