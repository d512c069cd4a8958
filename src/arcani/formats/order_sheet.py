"""What a campaign's order sheet and a raid's have in common: which of their lines count."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from arcani.errors import Conflict, Problem, Refused
from arcani.formats.order_lines import LineSorter, MessageLine
from arcani.formats.source import Source
from arcani.names import excerpt, quote

_Order = TypeVar("_Order")

_MOST_PROBLEMS = 500
_MOST_UNREAD = 10_000
_MOST_LISTED = 40
_LISTED_LENGTH = 100
_WRAPPING_WIDTH = 60
_ALL_QUOTED = (
    "Every order here is quoted from an earlier message, so your saved orders stand. "
    "To replace them, send the orders with no > or mail heading before them."
)


class OrdersRead(NamedTuple, Generic[_Order]):
    orders: list[_Order]
    passed_over: tuple[Problem, ...] = ()
    """The lines that were not taken for orders, each with its text and number."""
    all_quoted: Problem | None = None
    """Why the sheet may not replace saved orders, if all its own are quoted."""

    def replacing(self, saved: Sequence[_Order]) -> tuple[_Order, ...]:
        """Return the saved orders that these drop. Quoted orders may not change any."""
        kept = set(self.orders)
        if self.all_quoted and saved and kept != set(saved):
            raise Refused(self.all_quoted)
        return tuple(order for order in saved if order not in kept)


class SheetReader(ABC, Generic[_Order]):
    """Reads the orders in a message. A subclass parses one line of its own game."""

    def __init__(self, source: Source, sorter: LineSorter, turn: int) -> None:
        self._source, self._sorter, self._turn = source, sorter, turn
        self.orders: dict[int, _Order] = {}
        """By the number of their line."""
        self.dated = False
        """Whether a line gave the turn's number."""
        self._unread: list[MessageLine] = []
        self._lines = self._classify()
        # Only the least quoted orders are this turn's.
        orders = (line for line in self._lines if line.kind == "order")
        self._first = min(orders, key=lambda line: line.depth, default=None)
        self._depth = self._first.depth if self._first else 0

    @abstractmethod
    def _parse(self, name: str, words: str) -> _Order | None:
        """Parse the words after a name and its colon. It is None if he is given nothing to do."""

    def _is_task(self, order: _Order | None) -> bool:
        """Whether the order ends in free text, which a # does not end."""
        return False

    def _unquoted(self, name: str, words: str) -> str:
        """Return the words without any quoted text that is never read as an order."""
        return words

    def read_lines(self) -> list[Problem]:
        """Read every line, and return the faults of those that are malformed."""
        malformed: list[Problem] = []
        for above, line in zip([None, *self._lines], self._lines, strict=False):
            try:
                self._read(line, above)
            except Conflict as conflict:
                raise Conflict(*conflict.at(self._source.name, line.number)) from None
            except Refused as refusal:
                malformed += refusal.at(self._source.name, line.number)
            if len(malformed) == _MOST_PROBLEMS:
                return [*malformed, self._problem("Too many lines are wrong to read on.", line)]
        return malformed

    def result(self, to_give_none: str) -> OrdersRead[_Order]:
        """Return what was read. Prose with no order is refused, with advice `to_give_none`."""
        # Prose above a quoted blank template is not taken to mean that everyone rests.
        said = [line for line in self._unread if line.depth < self._depth or not self._first]
        if said and not self.orders:
            advice = f"Write a name, a colon and the order. {to_give_none}"
            raise Refused(self._problem(f"No line is an order. {advice}", said[0]))
        quoted = self._problem(_ALL_QUOTED, self._first) if self._first and self._depth else None
        return OrdersRead(list(self.orders.values()), _list_unread(self._unread), quoted)

    def _problem(self, message: str, line: MessageLine) -> Problem:
        return Problem(message, self._source.name, line.number)

    def _classify(self) -> list[MessageLine]:
        """Classify the message's lines, within the limit on how many are not orders."""
        lines: list[MessageLine] = []
        room = _MOST_UNREAD + 2 * len(self._sorter.names)
        for line in self._sorter.sort(self._source):
            lines.append(line)
            if (room := room - (line.kind != "gap")) < 0:
                fault = f"Over {_MOST_UNREAD:,} lines are not orders. Trim them."
                raise Refused(self._problem(fault, line))
        return lines

    def _read(self, line: MessageLine, above: MessageLine | None) -> None:
        """Take a line as an order, check it as the turn's number, or list it as unread."""
        if line.kind == "order" and line.depth == self._depth:
            self._add_order(line)
        elif line.kind == "turn" and line.depth <= self._depth:
            if (turn := int(line.text)) != self._turn:
                raise Conflict(f"These orders are for turn {turn}, and turn {self._turn} is open.")
            self.dated = True
        elif line.kind != "gap":
            if above and above.kind == "order" and line.depth <= above.depth == self._depth:
                self._check_finished(above, line)
            self._unread.append(line)

    def _add_order(self, line: MessageLine) -> None:
        if ":" not in line.text and "：" not in line.text:
            advice = "Write a name, a colon and the order, or put # before a remark."
            raise Refused(f"{quote(line.text)} is not an order. {advice}")
        name, words = self._sorter.split(line.text)
        unquoted = self._unquoted(name, words)
        self._check_alone(unquoted.partition("#")[0])
        if (order := self._parse(name, words.strip())) is not None:
            if self._is_task(order):
                self._check_alone(unquoted)
            self.orders[line.number] = order

    def _check_alone(self, words: str) -> None:
        """Refuse an order's words if another order follows on the same line."""
        if second := self._sorter.order_within(words):
            raise Refused(f"{quote(second)} is a second order. Give it a line of its own.")

    def _check_finished(self, above: MessageLine, line: MessageLine) -> None:
        """Refuse a line that may be the rest of the order above it, wrapped by a mail program."""
        task = self._is_task(self.orders.get(above.number))
        if task or above.text.endswith((":", ",")) or len(above.sent) > _WRAPPING_WIDTH:
            what = "Task" if task else "order"
            raise Refused(
                f"{quote(line.sent)} may be the rest of the {what} above it. "
                "Join the two lines, or put a blank line between them."
            )


def _list_unread(unread: list[MessageLine]) -> tuple[Problem, ...]:
    """List the lines that were passed over. If there are too many, prose is dropped first."""
    chosen = sorted(unread, key=lambda line: line.kind == "prose")[:_MOST_LISTED]
    listed = [
        Problem(excerpt(one.sent, _LISTED_LENGTH), None, one.number) for one in sorted(chosen)
    ]
    more = len(unread) - len(listed)
    return (*listed, Problem(f"and {more:,} more")) if more else tuple(listed)
