"""One campaign, open inside one transaction."""

from collections.abc import Iterable
from itertools import takewhile
from threading import Condition, Lock
from typing import TypeVar

from cachetools import LRUCache, cached

from arcani.chance.proofs import Commitment, ExplainedRoll, digest_of
from arcani.errors import Conflict, NotFound
from arcani.hexes import HexMap
from arcani.intrigue.events import Event
from arcani.intrigue.people import rules_among
from arcani.intrigue.rules import Rules
from arcani.intrigue.theme import Theme
from arcani.intrigue.view import View
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.record.acts import explained, perform
from arcani.referee.campaigns.record.turn_state import TurnState
from arcani.store.campaigns import StoredCampaign
from arcani.store.deadlines import timer_of
from arcani.store.entries import (
    Act,
    Consequence,
    Handover,
    Import,
    RecordEntry,
    Resolve,
    Rewind,
    Secrets,
    Start,
    Unveil,
)
from arcani.store.rules import load_intrigue

_CACHE_SIZE = 400_000
_UMPIRES_OWN: set[Secrets] = {"map", "orders", "tasks", "battles"}
_Act = TypeVar("_Act", Handover, Resolve, Unveil)


class Game(StoredCampaign):
    """A campaign's stored rows, with the worlds, rules and rolls that follow from them."""

    @property
    def turn(self) -> int:
        return self.row.turn

    @property
    def seal(self) -> Commitment:
        """The dice's secret, and the commitment to it that was published at the start."""
        return Commitment(self.row.commitment, self.row.practice, self.row.secret)

    def check_running(self) -> None:
        """Raise `Conflict` if the game is over."""
        if self.row.over:
            raise Conflict(f"The game of {self.row.name} is over, and can no longer be changed.")

    def check_turn(self, turn: int | None) -> None:
        """Raise `Conflict` if the game is over, or if `turn` is given and is not the open one."""
        self.check_running()
        if turn is not None and turn != self.turn:
            raise Conflict(f"That was for turn {turn}, and turn {self.turn} is open.")

    def kingdom(self, text: str) -> str:
        """Return the proper spelling of a kingdom's name, or raise `NotFound`."""
        if text in self.seats:
            return text
        for name in self.seats:
            if fold(name) == fold(text):
                return name
        raise self.no_such_kingdom(text, self.seats)

    def no_such_kingdom(self, text: str, known: Iterable[str]) -> NotFound:
        """Return the refusal of a name, with a hint from those that are `known`."""
        return NotFound(
            f"There is no {self.theme.kingdom} called {quote(text)}.{hint(text, known)}"
        )

    @property
    def theme(self) -> Theme:
        return self.state().world.theme

    def state(self, turn: int | None = None) -> TurnState:
        """Return the world, rules and events of a turn, by default the open one."""
        if turn is not None and not 1 <= turn <= self.turn:
            raise NotFound(f"There is no turn {turn}. The turns so far run from 1 to {self.turn}.")
        return _cached_state(self, turn or self.turn)

    def rules(self, turn: int) -> Rules:
        """Return the rules in force on a turn, which may be the coming one."""
        return _cached_rules(self, self.rules_digest(turn))

    def rules_for_orders(self, turn: int | None = None) -> Rules:
        """Return a turn's rules, without the orders that need more people than now play (I72).

        Every seat counts that is kept for a person: one not yet claimed, and an absentee's too.
        """
        state = self.state(turn)
        if not state.rules.fewest_people:
            return state.rules
        playing = {name for name, kingdom in state.world.kingdoms.items() if not kingdom.out}
        bots = {name for name, seat in self.seats.items() if seat.bot}
        people = playing - bots
        if len(people) < state.rules.fewest_people:
            people |= playing & bots.intersection(timer_of(self).stand_ins)
        return rules_among(state.rules, len(people))

    def view(self, kingdom: str, turn: int | None = None) -> View:
        """Return the view from which a kingdom gives its orders."""
        return self.state(turn).view(kingdom, self.rules_for_orders(turn))

    def acts(self, kind: type[_Act], *, since: int = 1, until: int | None = None) -> list[_Act]:
        """Return the recorded acts of one kind, between these turns, that no rewind has undone."""
        entries = self.entries(kind, since=since, until=until)
        return [entry.act for entry in entries if isinstance(entry.act, kind)]

    def resolution(self, turn: int) -> RecordEntry:
        """Return the entry that resolved a past turn."""
        [entry] = self.entries(Resolve, since=turn + 1, until=turn + 1)
        return entry

    def rolls(self) -> list[ExplainedRoll]:
        """Return the dice rolls of every turn that no rewind has undone."""
        return _cached_rolls(self)

    def unveiled(self) -> set[Secrets]:
        """Return the secrets that the host has openly looked at since this turn last opened.

        The umpire of a spies-only campaign may always see some, and no look at them is announced.
        """
        acts = [entry.act for entry in self.entries(Unveil, Rewind, since=self.turn)]
        since_rewind = takewhile(lambda act: not isinstance(act, Rewind), reversed(acts))
        looks = {act.what for act in since_rewind if isinstance(act, Unveil)}
        return looks | _UMPIRES_OWN if self.state().rules.spies else looks

    def record(self, act: Act, effect: Consequence | None = None) -> tuple[Event, ...]:
        """Perform an act, unless its `effect` is given, record it, and return its events."""
        if not isinstance(act, Import):  # letters and rosters can come back after the end
            self.check_running()
        state = self.state()
        effect = effect or perform(act, state.world, state.rules, self.row.secret)
        entry = RecordEntry.following(self.row.head, self.turn, act, effect)
        self.append(entry, over=bool((effect.world or state.world).outcome))
        return effect.events


# These caches are keyed by digests, which cover all earlier entries, so none can go stale.


def _size(state: TurnState) -> int:
    """Estimate how much of the cache a state takes, in characters, places and sightings."""
    world = state.world
    known = sum(len(knows.places) + len(knows.characters) for knows in world.knowledge.values())
    return min(_CACHE_SIZE, 1000 + len(world.characters) + known)


@cached(LRUCache(_CACHE_SIZE, _size), lambda game, turn: (game.row.head, turn), Lock())
def _cached_state(game: Game, turn: int) -> TurnState:
    return TurnState.of(game.recent(turn), _cached_map(game), game.rules(turn))


@cached(
    LRUCache(_CACHE_SIZE, lambda land: 1000 + len(land.terrain)),
    lambda game: game.row.origin,
    Lock(),
)
def _cached_map(game: Game) -> HexMap:
    start = game.entry_with_rules(game.row.origin)
    assert isinstance(start, Start)
    return start.land


@cached(
    LRUCache(_CACHE_SIZE, lambda rolls: min(_CACHE_SIZE, 1 + len(rolls))),
    lambda game: game.row.head,
    condition=Condition(),  # many may ask as the game ends, and the rest wait for the first
)
def _cached_rolls(game: Game) -> list[ExplainedRoll]:
    rolls = []
    for turn in range(1, game.turn):
        opening = game.state(turn)
        rolls += explained(game.resolution(turn), opening.world, opening.rules, game.row.secret)
    return rolls


@cached(LRUCache(128), lambda game, digest: digest, Lock())
def _cached_rules(game: Game, digest: str) -> Rules:
    return _load_rules(game.entry_with_rules(digest).rules)


@cached(LRUCache(128), digest_of, Lock())
def _load_rules(stored: object) -> Rules:
    """Load stored rules, cached so that campaigns with the same rules share their cached odds."""
    return load_intrigue(stored)
