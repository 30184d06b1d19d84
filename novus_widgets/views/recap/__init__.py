"""A recap of any game's fights, as the GM's report, as DataFrames and as a page for players."""
