"""A Nord player's phone at a shared table."""
