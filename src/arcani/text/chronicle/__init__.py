"""The chronicle of a finished game: its deeds, their telling, and the page that holds it."""
