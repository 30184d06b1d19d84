"""The pages at a shared table that see only what players may: a seated phone, and the TV."""
