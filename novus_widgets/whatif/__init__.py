"""One-line questions, and comparing, sweeping, solving and sharing any question."""
