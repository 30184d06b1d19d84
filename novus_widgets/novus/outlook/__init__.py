"""How a whole fight will go: a duel exactly, a battle by simulation."""
