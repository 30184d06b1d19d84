"""The rule cards of both games, with their search, glossary, chapters and drills."""
