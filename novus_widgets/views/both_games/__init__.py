"""Views that draw on both Novus and Nord."""
