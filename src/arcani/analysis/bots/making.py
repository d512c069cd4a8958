"""What a bot is, how one is found by its name or import path, and how it is asked for orders."""

import sys
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any, Protocol

from arcani.analysis.bots.easy import EasyBot
from arcani.analysis.bots.good import GoodBot
from arcani.analysis.bots.master import MasterBot
from arcani.analysis.bots.random import RandomBot
from arcani.analysis.bots.scripts.habits import PREFIX, read_habits
from arcani.analysis.bots.scripts.script import Script
from arcani.errors import Refused
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View
from arcani.names import fold, quote


class Bot(Protocol):
    """Any class with this method. If it has an `__init__`, that is given a seed as text."""

    def orders(self, view: View) -> Iterable[Order]:
        """This turn's orders for the kingdom whose view it is."""


REASONING = {"easy": EasyBot, "good": GoodBot, "master": MasterBot}
"""Those that can give a reason for an order."""
BUILT_IN: Mapping[str, Callable[[str], Bot]] = {**REASONING, "random": RandomBot}


def make_bot(spec: str, seed: str) -> Bot:
    """One of Arcani's by name, or anyone's by `module:Class`, which runs that module's code."""
    try:
        return bot_maker(spec)(seed)
    except Refused:
        raise
    except Exception as error:
        raise Refused(
            f"The bot {spec} could not be made: {described(error)}. "
            "Its __init__, if it has one, takes one argument: the seed."
        ) from error


def bot_maker(spec: str) -> Callable[[str], Bot]:
    """What makes that bot from a seed."""
    if fold(spec).startswith(PREFIX):
        habits = read_habits(spec.strip())
        return lambda seed: Script(habits)
    kind: Any = BUILT_IN.get(fold(spec)) or _import_class(spec)
    return (lambda seed: kind()) if kind.__init__ is object.__init__ else kind


def consult(spec: str, seed: str, view: View) -> tuple[list[Order], str | None]:
    """A bot's legal orders, and the first thing that it did wrong. No bot can stop a game."""
    try:
        if (answer := bot_maker(spec)(seed).orders(view)) is None:
            return [], "Gave nothing. To give no orders, return an empty list."
        orders = list(answer)
        for order in orders:
            if not isinstance(order, Order):
                return [], f"Gave a {type(order).__name__} where an Order belongs."
        if not (wrong := dict(faults(view, orders))):
            return orders, None
    except (Exception, SystemExit) as error:  # noqa: BLE001  (it is anyone's code)
        where = extract_tb(error.__traceback__)[-1]
        return [], f"Raised {described(error)} ({Path(where.filename).name}, line {where.lineno})."
    legal = [order for position, order in enumerate(orders) if position not in wrong]
    return legal, f"Gave an illegal order: {wrong[min(wrong)]}"


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ").rstrip(".")


def _import_class(spec: str) -> Any:
    module, _, name = spec.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        raise Refused(
            f"{quote(spec)} is not a bot. Choose from: {', '.join(BUILT_IN)}, or give the import "
            "path of your own as module:Class."
        )
    _look_in_this_folder(module.partition(".")[0])
    try:
        kind = getattr(import_module(module), name, None)
    except (Exception, SystemExit) as error:
        raise Refused(f"The bot {spec} could not be imported: {described(error)}.") from error
    if not isinstance(kind, type):
        raise Refused(f"The module {module} has no class called {name}.")
    if not callable(getattr(kind, "orders", None)):
        raise Refused(f"{spec} is not a bot. It needs a method orders(self, view).")
    return kind


def _look_in_this_folder(package: str) -> None:
    """An installed command does not search the current folder, where a new bot is likely to be."""
    here = Path.cwd()
    if str(here) not in sys.path and any(
        (here / f"{package}{end}").exists() for end in ("", ".py")
    ):
        sys.path.append(str(here))
