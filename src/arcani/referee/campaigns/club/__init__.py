"""Club night: which battles go to the table, and each side's briefing."""
