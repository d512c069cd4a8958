"""`arcani odds`. It loads no database, server or table library, so that it answers at once."""

PANELS = {"agents": "Intrigue", "nobles": "Intrigue", "action": "Skirmish", "chain": "Skirmish"}
