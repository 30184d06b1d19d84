"""The Nord widgets."""
