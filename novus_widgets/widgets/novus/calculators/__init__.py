"""The forms for the Novus questions."""
