"""Skirmish rosters: their figures, checks and log."""
