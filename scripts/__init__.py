"""Tools for those who work on Arcani. None is installed with it."""
