"""How often a process of Arcani's own looks for garbage."""

import atexit
import gc


def collect_seldom() -> None:
    """Sweep for cycles after every 200,000 new objects, where the default is 700, and not at exit.

    Modules and games are many small objects and few cycles, so most sweeps find nothing.
    """
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
