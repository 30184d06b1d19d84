"""What every layer builds on. It knows no dice and no game."""
