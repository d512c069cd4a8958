"""A module or package for each command of `arcani`.

A module has an `app`. A package is a group of commands: its `PANELS` names its modules that have an
`app`, each with the heading under which `--help` lists that module's commands.
"""

SUMMARIES = {
    "backup": "Back up everything, even while the server runs. The file holds every secret.",
    "campaign": "Run a campaign of Intrigue.",
    "demo": "Play a turn of Intrigue and a Skirmish raid, and save both.",
    "host": "Issue a new link to the host's pages. The old one stops working at once.",
    "league": "Test house rules by playing one-idea scripts against good bots.",
    "map": "Read a map from Worldographer, Text Mapper or Tiled.",
    "odds": "Show the exact chance of an order or action, and each step that led to it.",
    "plan": "Find the best plan against one target, and its exact chance.",
    "raid": "Sneak into a site, with Arcani as a blind umpire.",
    "restore": "Restore a backup, into SQLite or PostgreSQL.",
    "roll": "Roll one mission or action, with real dice or Arcani's. Nothing is stored.",
    "roster": "Keep a Skirmish roster: figures, checks and experience.",
    "rules": "Read the rules, and write and check house rules.",
    "serve": "Start the web app.",
    "simulate": "Play many games between bots, under one set of rules or two.",
}
