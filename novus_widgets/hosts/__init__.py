"""Where a page runs: how its messages travel, where records are saved, and its links."""
