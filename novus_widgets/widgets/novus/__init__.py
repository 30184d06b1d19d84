"""The Novus widgets, and the form parts that they share."""
