"""Las Tierras de Nord: house rules for Pathfinder 1e."""
