"""`arcani raid`: sneaking scenarios, with Arcani as a blind umpire."""

PANELS = {"sites": "Planning", "odds": "Planning", "playing": "Playing", "keeping": "Records"}
