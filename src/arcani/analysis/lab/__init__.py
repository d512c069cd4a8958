"""The balance lab: many seeded games between bots, and what they show."""
