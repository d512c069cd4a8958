"""The best play of a raid: its exact chance, a machine that plays it, and agents' figures."""
