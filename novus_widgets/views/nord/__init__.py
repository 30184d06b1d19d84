"""Reports on the Nord questions and their results."""
