"""What should I do? The best split of an Attack Bonus, and the best use of a round."""
