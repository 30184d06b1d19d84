"""Reads Pathfinder stat blocks as people paste them, and converts them to Nord."""
