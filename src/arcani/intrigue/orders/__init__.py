"""The orders. Each module holds the whole of its rule: who, what it costs, the odds, the effect."""
