"""The frames of the GM's page and of the player's page, which both games fill."""
