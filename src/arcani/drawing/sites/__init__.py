"""A raid's site as its table looks from above."""
