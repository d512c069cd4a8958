"""An order sheet: one `Name: order` a line. It is read against a view, so it can leak nothing."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from arcani.errors import Conflict, Problem, Refused
from arcani.formats.mail import bare, order_lines
from arcani.formats.source import Readable, load
from arcani.hexes import Hex
from arcani.intrigue.checking import faults
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.notation import aimed
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.names import fold, hint, keyword, quote, tidy

REST = "rest"
_TURN = re.compile(r"turn ?:? ?([0-9]{1,9})\.? ?(?:#.*)?", re.IGNORECASE)
_VERB_WORDS = 3
_MOST_PROBLEMS = 500


class OrdersRead(NamedTuple):
    orders: list[Order]
    passed_over: tuple[Problem, ...] = ()
    """The lines that were not taken for orders, each with its text and number."""


def read_orders(file: Readable, view: View) -> list[Order]:
    """A kingdom's legal orders. One bad line refuses them all, and every bad line is listed."""
    return read_order_sheet(file, view).orders


def read_order_sheet(file: Readable, view: View) -> OrdersRead:
    source = load(file)
    sheet = _Sheet(view)
    malformed: list[Problem] = []
    for number, line in order_lines(source):
        try:
            sheet.take(number, line)
        except Conflict as stale:
            raise Conflict(*stale.at(source.name, number)) from None
        except Refused as refusal:
            malformed += refusal.at(source.name, number)
        if len(malformed) == _MOST_PROBLEMS:
            malformed.append(Problem("Too many lines are wrong to read on.", source.name, number))
            break
    lines, orders = list(sheet.orders), list(sheet.orders.values())
    illegal = [Problem(fault, source.name or None, lines[i]) for i, fault in faults(view, orders)]
    if malformed or illegal:
        kind = Refused if malformed else IllegalOrder
        raise kind(*sorted(malformed + illegal, key=lambda problem: problem.line or 0))
    return OrdersRead(orders)


def _verb(words: str) -> tuple[str, str]:
    """The verb, which may be several words, and what follows it."""
    parts = words.split(" ", _VERB_WORDS)
    for count in range(min(_VERB_WORDS, len(parts)), 0, -1):
        head, mark, comment = " ".join(parts[:count]).partition("#")
        verb = keyword(head.replace("&", " and ").rstrip(":."))
        if verb in ORDERS or verb == REST:
            return verb, " ".join([mark + comment, *parts[count:]]).strip()
    raise Refused(f"{quote(parts[0])} is not an order.{hint(parts[0], [*ORDERS, REST])}")


class _Sheet:
    """The orders read so far, by line, with each name spelled as the kingdom knows it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._busy: set[Name] = set()
        self.orders: dict[int, Order] = {}

    def take(self, number: int, line: str) -> None:
        line = tidy(line)
        if turn := _TURN.fullmatch(line):
            if int(turn[1]) != self._view.turn:
                now = self._view.turn
                raise Conflict(f"These orders are for turn {turn[1]}, and turn {now} is open.")
            return
        name, colon, words = line.partition(":")
        if line.startswith("#"):
            return
        if not colon or "#" in name:
            raise Refused(f"{quote(line)} is not an order. Write a name, a colon and the order.")
        actor = self._actor(name)
        if actor.id in self._busy:
            raise Refused(f"{actor.name} already has an order. A character takes one a turn.")
        self._busy.add(actor.id)
        if order := self._order(actor, words.strip()):
            self.orders[number] = order

    def _actor(self, text: str) -> Character:
        unbulleted = text.lstrip("-*+")  # only here is it known that no name starts so
        for name in self._called(text) or self._called(unbulleted):
            if name in self._view.characters:
                return self._view.characters[name]
        if dead := next((one for one in self._view.dead if fold(one.name) == fold(text)), None):
            raise Refused(f"{dead.name} is dead, and takes no more orders.")
        own = hint(text, (name for _, name in self._view.characters))
        raise Refused(f"You have no character called {quote(text.strip())}.{own}")

    def _order(self, actor: Character, words: str) -> Order | None:
        if not words.partition("#")[0]:
            return None
        verb, aim = _verb(words)
        if verb == REST:
            if more := aim.partition("#")[0].strip():
                raise Refused(f"Nothing follows rest. To order {quote(more)}, take rest out.")
            return None
        kind = ORDERS[verb]
        if issubclass(kind, shapes.Worded):
            return kind(actor.id, aim)
        aim = aim.partition("#")[0].strip()
        if issubclass(kind, shapes.AtCharacter):
            target = self._character(_needed(aim, verb, "a name"), kind, actor)
            return kind(actor.id, target)
        if issubclass(kind, shapes.OverWards):
            names = self._names(_needed(aim, verb, "names, with commas between them"))
            return kind(actor.id, tuple(self._character(name, kind, actor) for name in names))
        if issubclass(kind, shapes.AtHex | shapes.ToBase):
            return self._placed(kind, actor, _needed(aim, verb, "a place or a hex, like 0304"))
        return aimed(kind, actor.id, aim)

    def _placed(self, kind: type[Order], actor: Character, aim: str) -> Order:
        """A known base stands for its hex, and `to` may come first."""
        if fold(aim) not in self._bases:
            aim = re.sub(r"(?i)^(?:(?:to|at|from) )?(?:hex )?", "", aim).removesuffix(".")
        name, at = self._bases.get(fold(aim), (aim, None))
        return aimed(kind, actor.id, str(at) if at and issubclass(kind, shapes.AtHex) else name)

    def _names(self, text: str) -> list[str]:
        """With commas between them, or `and` where that is no part of a name."""
        names: list[str] = []
        for part in filter(None, map(str.strip, text.split(","))):
            whole = self._called(part)
            names += [part] if whole else filter(None, re.split(r"(?i)(?:^| )(?:and|&) ", part))
        return names

    def _character(
        self, text: str, kind: type[shapes.AtCharacter | shapes.OverWards], actor: Character
    ) -> Name:
        found = self._called(text) or self._called(text.removesuffix("."))
        if len(found) == 1:
            return found[0]
        legal = kind.targets(actor, self._view)
        if not found:
            raise Refused(shapes.unknown(text, legal))
        if len(found := [name for name in found if name in legal] or found) > 1:
            raise Refused(f"{quote(text)} could be {' or '.join(map(str, found))}. Write which.")
        return found[0]

    def _called(self, text: str) -> list[Name]:
        """Whom the kingdom knows by that name, or failing that by that title."""
        return self._by_name.get(_key(text)) or self._by_title.get(_key(text), [])

    @cached_property
    def _by_name(self) -> dict[str, list[Name]]:
        return self._index(lambda who, _rank: {who.name, str(who)})

    @cached_property
    def _by_title(self) -> dict[str, list[Name]]:
        """`Baron Edeco` and `Edeco (Huns)`."""
        return self._index(
            lambda who, rank: {
                f"{rank.style} {who.name}",
                f"{who.name} ({who.kingdom})",
                bare(who.name),
            }
        )

    def _index(self, spellings: Callable[[Name, Rank], set[str]]) -> dict[str, list[Name]]:
        index: dict[str, list[Name]] = {}
        for known in (self._view.characters, self._view.sighted):
            for who, one in known.items():
                for spelling in spellings(who, one.rank):
                    index.setdefault(_key(spelling), []).append(who)
        return index

    @cached_property
    def _bases(self) -> dict[str, tuple[str, Hex]]:
        bases = [(place.name, place.at) for place in self._view.places.values()]
        bases += [(legion.id.name, legion.at) for legion in self._view.legions.values()]
        return {fold(spell(name)): (name, at) for spell in (bare, str) for name, at in bases}


def _key(name: str) -> str:
    return "/".join(map(fold, name.split("/")))


def _needed(aim: str, verb: str, what: str) -> str:
    if not aim:
        raise Refused(f"After {verb}, write {what}.")
    return aim
