"""`arcani roster`: keep Skirmish figures, make their checks and spend their points."""

PANELS = {"keeping": "Rosters", "figures": "Figures", "checks": "At the table"}
