"""Forms for the Nord questions."""
