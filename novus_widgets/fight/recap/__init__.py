"""A recap of any game's fights: which fights count, and what each character did in them."""
