"""The chronicle of a finished game: its deeds, and their telling."""
