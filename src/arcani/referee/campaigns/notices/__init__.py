"""Notices: written with the turn that they tell of, and sent afterwards."""
