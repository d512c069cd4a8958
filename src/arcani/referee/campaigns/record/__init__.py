"""A campaign's record: what was done, what came of it, and the proof. No database is known here."""
