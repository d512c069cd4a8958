"""Building the pocket edition."""
