"""Practice questions with fresh numbers, made and marked by the same code that plays the games."""
