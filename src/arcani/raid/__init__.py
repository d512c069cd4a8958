"""A sneaking scenario with a blind umpire, on top of Skirmish's checks."""
