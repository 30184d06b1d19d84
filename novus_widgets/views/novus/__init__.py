"""Reports on the Novus questions and their results."""
