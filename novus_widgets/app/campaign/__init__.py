"""Creates campaigns, and prepares and serves the players' copy of one."""
