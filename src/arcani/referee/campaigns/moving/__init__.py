"""Bringing a campaign in from a file: as a new one, as a copy, or joined to the same game."""
