"""How often a process of Arcani's own looks for garbage."""

import gc


def collect_seldom() -> None:
    """Sweep for cycles after every 50,000 new objects, where Python's default is 700.

    Modules and games are many small objects and few cycles, so most sweeps find nothing.
    """
    gc.set_threshold(50_000, 10, 100)
