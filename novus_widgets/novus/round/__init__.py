"""The Novus round: Action Points, initiative and surprise."""
