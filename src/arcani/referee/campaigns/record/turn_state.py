"""One turn as its readers find it. Opening one replays nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from arcani.hexes import HexMap
from arcani.intrigue.events import Event, witnessed
from arcani.intrigue.rules import Rules
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import World
from arcani.store.entries import RecordEntry
from arcani.text.gazette import Gazette, gazette_of


@dataclass(frozen=True)
class TurnState:
    """The world, rules and news of one turn, from which each reader's view is made."""

    world: World
    rules: Rules
    events: tuple[tuple[Event, ...], ...]
    """The events of each entry that is still news, oldest first."""
    _views: dict[tuple[str, Rules], View] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, entries: Sequence[RecordEntry], land: HexMap, rules: Rules) -> "TurnState":
        """Build it from the entries since the turn before opened."""
        world = next(filter(None, (entry.world(land) for entry in reversed(entries))))
        return cls(world, rules, news_of(entries, entries[-1].opens))

    @property
    def is_scored(self) -> bool:
        """Whether cities decide who leads. If not, only the referee can name a winner."""
        return bool(self.rules.victory or self.world.terms)

    def view(self, kingdom: str, rules: Rules | None = None) -> View:
        """Return a kingdom's view, under the turn's whole rules unless others are given."""
        rules = rules or self.rules
        if (kingdom, rules) not in self._views:
            self._views[kingdom, rules] = view_of(self.world, kingdom, rules, self._news(kingdom))
        return self._views[kingdom, rules]

    @cached_property
    def _public_news(self) -> tuple[Event, ...]:
        return self._news(None)

    def gazette(self) -> Gazette:
        return gazette_of(self.world, self._public_news, self.rules)

    def _news(self, kingdom: str | None) -> tuple[Event, ...]:
        return tuple(event for events in self.events for event in witnessed(events, kingdom))


def news_of(entries: Iterable[RecordEntry], turn: int) -> tuple[tuple[Event, ...], ...]:
    """Return each entry's events. The referee's from the turn before are dated and told again.

    Otherwise a player who had already read that turn's report would never learn of it.
    """
    return tuple(entry.events if entry.opens == turn else _dated(entry) for entry in entries)


def _dated(entry: RecordEntry) -> tuple[Event, ...]:
    return tuple(e._replace(facts={**e.facts, "during": entry.opens}) for e in entry.events)
