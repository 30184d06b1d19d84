"""What spans both games: cards, search, links, comparing and sweeping."""
