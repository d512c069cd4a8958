"""Raids: starting one, playing it, paying the rosters, and checking its record."""
