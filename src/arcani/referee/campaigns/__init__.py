"""Intrigue campaigns: founding, playing, running by the clock, and the record."""
