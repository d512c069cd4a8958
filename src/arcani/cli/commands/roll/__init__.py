"""`arcani roll`. It takes the options of `odds`, and like it opens no database."""

PANELS = {"orders": "Intrigue", "action": "Skirmish"}
