"""Fuzzing the readers of people's files. See `__main__`."""
