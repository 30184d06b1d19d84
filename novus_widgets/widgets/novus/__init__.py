"""Forms for the Novus questions."""
