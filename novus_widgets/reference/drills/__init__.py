"""Practice questions with random numbers, made and marked by the code that plays the games."""
