"""The forms for the Nord questions."""
