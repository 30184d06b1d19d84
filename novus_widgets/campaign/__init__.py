"""Reading a campaign's folder, and finding the campaign that a page belongs to."""
