"""Turns that close by the clock, and kingdoms whose players stay away."""
