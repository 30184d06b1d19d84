"""Reading house-rules files, editing them, and measuring what they change."""
