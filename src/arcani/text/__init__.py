"""Odds, orders and events in words and pictures. Nothing here is public."""
