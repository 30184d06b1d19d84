"""The forms for a fighter's round, which the GM's tracker and a seated player's phone share."""
