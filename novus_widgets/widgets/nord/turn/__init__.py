"""The forms for a turn and a reaction, for any page that sends commands to a Nord fight."""
