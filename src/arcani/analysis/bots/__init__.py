"""Computer players. A bot is one method from a view to orders, so it cannot cheat."""

from arcani.analysis.bots.making import BUILT_IN, Bot, make_bot

__all__ = ["BUILT_IN", "Bot", "make_bot"]
