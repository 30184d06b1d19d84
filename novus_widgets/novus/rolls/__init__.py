"""The questions that build on the core roll: TNs, contests, help, challenges and boons."""
