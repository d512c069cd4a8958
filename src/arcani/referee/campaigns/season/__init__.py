"""A club's season around the game: its look, its papers, and who joins, watches and leaves."""
