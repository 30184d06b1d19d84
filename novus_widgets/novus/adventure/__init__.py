"""An adventure of two scenes for one reader, played on the tracker's rules."""
