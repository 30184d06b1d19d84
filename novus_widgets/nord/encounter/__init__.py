"""A Nord fight at the table: its state, commands, events and saved form."""
