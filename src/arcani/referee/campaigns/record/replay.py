"""A record played again, an entry at a time. Past entries wait on the disk."""

from collections.abc import Iterator
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from arcani.chance.proofs import Commitment, ExplainedRoll, commitment_to
from arcani.formats.temporary import TemporaryBuffer
from arcani.intrigue import sequence
from arcani.intrigue.rules import Rules
from arcani.intrigue.soundness import flaws
from arcani.intrigue.world import World
from arcani.names import check_name
from arcani.referee.campaigns.record.acts import explained, perform
from arcani.referee.campaigns.record.turn_state import TurnState, news_of
from arcani.referee.envelope import Altered, Unverified, require
from arcani.store.entries import (
    Act,
    Amend,
    Consequence,
    Edit,
    Handover,
    Import,
    Overrule,
    RecordEntry,
    Resolve,
    Rewind,
    Start,
    Unveil,
)
from arcani.store.packed import PackedEntry, unpack
from arcani.store.rules import load_intrigue

_ONLY_NEWS = (Unveil.act, Handover.act, Overrule.act, Import.act)
_MOST_UNSEEN = 6  # each one doubles the ways that a report could read


class _Past(NamedTuple):
    """A `PackedEntry` whose bytes are on the disk."""

    opens: int
    act: str
    digest: str
    body: range
    rolls: range


class _Step(NamedTuple):
    """An entry, and those that hold the world, the rules and next turn's rules after it."""

    entry: _Past
    world: _Past
    rules: _Past
    coming: _Past


class Replay:
    """The campaign as it stood after each entry in turn."""

    def __init__(self, seal: Commitment, start: RecordEntry, scratch: TemporaryBuffer) -> None:
        self.seal, act = seal, start.act
        assert isinstance(act, Start)
        promised = commitment_to(seal.secret, act.rules)
        require(promised == seal.commitment, "the secret and rules do not give the commitment")
        require(start.follows(promised), "the first world has changed")
        self.turns = 0
        self.interventions: list[tuple[int, str]] = []
        self.older: list[int] = []
        self._scratch = scratch
        self._record: list[_Past] = []
        first = self._put_by(start)
        self._live = [_Step(first, first, first, first)]
        """Those that no rewind has undone."""
        self._news: dict[_Past, RecordEntry] = {}
        self._land, self._rules = act.land, load_intrigue(act.rules)
        self.world = self._world_of(start)
        require(self.world.turn == 1, "the first world is not at turn 1")
        _check_sound(self.world)

    def take(self, entry: RecordEntry) -> None:
        """Play one more entry, and check that it gives what the record says."""
        require(entry.follows(self._record[-1].digest), "its digest does not match")
        require(entry.turn == self.world.turn, "it is out of order")
        require(1 <= entry.opens <= entry.turn + 1, "it leads to no turn")
        over = self.world.outcome and not isinstance(entry.act, Import)
        require(not over, "the game was already over")
        if (engine := entry.engine) > sequence.ENGINE:
            raise Unverified(f"Turn {entry.turn} is from a newer Arcani. Upgrade to check it.")
        if isinstance(entry.act, Resolve):
            require(set(entry.act.bots) <= self.world.kingdoms.keys(), "a bot has no seat")
            self.turns += 1
        else:
            self.interventions.append((entry.turn, _intervention(entry.act)))

        recorded = Consequence(entry.events, entry.world(self._land), entry.rolls)
        same = perform(entry.act, self.world, self._rules, self.seal.secret) == recorded
        require(same or 1 <= engine < sequence.ENGINE, "playing it again gives another result")
        self._move_on(entry, recorded.world)
        require(self.world.turn == entry.opens, "it leads to no turn")
        if not same:
            _check_sound(self.world)
            self.older.append(entry.turn)

    def states(self) -> Iterator[TurnState]:
        """Yield the open turn as its readers found it, and then as another device may have.

        That device would lack some of the host's looks, hand-overs, rulings and imports.
        """
        turn, recent = self.world.turn, []
        for past, *_ in reversed(self._live):
            if past.opens < turn and past.act in (Start.act, Resolve.act):
                break
            recent.append(past)
        self._news = {past: self._news.get(past) or self._news_in(past) for past in recent[::-1]}
        local = [past for past in self._news if past.act in _ONLY_NEWS][-_MOST_UNSEEN:]
        for unseen in chain.from_iterable(combinations(local, n) for n in range(len(local) + 1)):
            entries = (entry for past, entry in self._news.items() if past not in unseen)
            yield TurnState(self.world, self._rules, news_of(entries, turn))

    def rolls(self) -> list[ExplainedRoll]:
        """Return the rolls of every turn that stands."""
        rolls = []
        for before, step in pairwise(self._live):
            if step.entry.act == Resolve.act:
                world, rules = self._world_of(self._fetch(before.world)), self._rules_of(before)
                rolls += explained(self._fetch(step.entry), world, rules, self.seal.secret)
        return rolls

    def __len__(self) -> int:
        return len(self._record)

    def entry(self, number: int) -> RecordEntry:
        """Return an entry by its place in the whole record, from 0."""
        return self._fetch(self._record[number])

    def record(self) -> Iterator[PackedEntry]:
        """Yield every entry so far, ready to store."""
        read = self._scratch.read
        for opens, act, digest, body, rolls in self._record:
            yield PackedEntry(opens, act, digest, read(body), read(rolls))

    def _move_on(self, entry: RecordEntry, world: World | None) -> None:
        before, past = self._live[-1], self._put_by(entry)
        while self._live[-1].entry.opens > entry.opens:
            self._live.pop()
        if isinstance(entry.act, Rewind) and entry.act.edits is not None:
            edits = [
                place
                for place, (one, *_) in enumerate(self._live)
                if one.opens == entry.opens and one.act in (Edit.act, Amend.act)
            ]
            del self._live[min(edits[entry.act.edits :], default=len(self._live)) :]
        last = self._live[-1]
        step = _Step(
            past,
            world=past if world else last.world,
            rules=last.coming if isinstance(entry.act, Resolve) else last.rules,
            coming=past if isinstance(entry.act, Amend) else last.coming,
        )
        self._live.append(step)
        if step.world != before.world:
            self.world = world or self._world_of(self._fetch(step.world))
        if step.rules != before.rules:
            self._rules = self._rules_of(step)

    def _rules_of(self, step: _Step) -> Rules:
        return load_intrigue(self._fetch(step.rules).body["rules"])

    def _put_by(self, entry: RecordEntry) -> _Past:
        opens, act, digest, body, rolls = PackedEntry.of(entry)
        past = _Past(opens, act, digest, self._scratch.add(body), self._scratch.add(rolls))
        self._record.append(past)
        return past

    def _fetch(self, past: _Past) -> RecordEntry:
        return RecordEntry(unpack(self._scratch.read(past.body)), past.digest)

    def _news_in(self, past: _Past) -> RecordEntry:
        """Return an entry without its world, since a turn may have many edits."""
        return RecordEntry({**self._fetch(past).body, "world": None}, past.digest)

    def _world_of(self, entry: RecordEntry) -> World:
        world = entry.world(self._land)
        if world is None:
            raise Altered("a world is missing")
        return world


def _intervention(act: Act) -> str:
    """Name what the referee did. An edit that is only his word on secrets is named for that."""
    if isinstance(act, Edit) and list(act.changes) in (["rulings"], ["answers"], ["dossiers"]):
        return next(iter(act.changes)).removesuffix("s")
    return "import-aside" if isinstance(act, Import) and act.aside else act.act


def _check_sound(world: World) -> None:
    for name in (
        *world.kingdoms,
        *world.places,
        *(n for _, n in (*world.legions, *world.everyone)),
    ):
        require(check_name(name) == name, "a name is not in its plain form")
    require(world.knowledge.keys() == world.kingdoms.keys(), "a kingdom knows nothing")
    for flaw in flaws(world):
        raise Altered(flaw.message.removesuffix("."))
