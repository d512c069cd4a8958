"""Checking an export by playing it again, and a player's papers against it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from arcani.errors import Refused, located
from arcani.formats.source import Readable, Source, load
from arcani.intrigue import sequence
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.soundness import flaws
from arcani.intrigue.world import World
from arcani.names import check_name, check_notes, tidy
from arcani.referee.campaigns.deadlines.travel import load_timer
from arcani.referee.campaigns.record.acts import Position, load_result, perform, rolls_of
from arcani.referee.campaigns.record.entries import Act, Json, RecordEntry, commitment_to
from arcani.referee.campaigns.record.exports import Export, Unverified, read_export
from arcani.referee.campaigns.record.reports import Seal, sealed_report
from arcani.referee.campaigns.record.turn_state import TurnState
from arcani.rulebook.intrigue_rules import load_rules
from arcani.store.worlds import load_map, load_world, state_json
from arcani.text.dispatch import dispatch

_DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class Proof:
    """What `verify` found to be true."""

    commitment: str
    turns: int
    """How many were played again, those since rewound included."""
    over: bool
    practice: bool
    interventions: tuple[tuple[int, str], ...]
    """The turn and the kind of each thing that the referee did."""
    older: tuple[int, ...]
    """Turns that an older engine resolved in a way that this one does not. They are unproven."""


def verify(
    file: Readable, *, commitment: str | None = None, report: Readable | None = None
) -> Proof:
    """Raise Unverified, naming the first turn that differs, unless all is as it should be."""
    claimed = _Claim(load(report)) if report is not None else None
    export, world, older = _checked(file, claimed)
    if commitment is not None and "".join(commitment.split()).lower() != export.commitment:
        raise Unverified(
            f"That is not this game's commitment, which is {export.commitment}. The secret or "
            "the rules were changed after you got yours, or it belongs to another game."
        )
    if claimed and not claimed.found:
        raise Unverified(claimed.verdict())
    acts = export.entries[1:]
    return Proof(
        commitment=export.commitment,
        turns=sum(entry.act is Act.RESOLVE for entry in acts),
        over=world.outcome is not None,
        practice=export.practice,
        interventions=tuple((e.turn, e.act.value) for e in acts if e.act is not Act.RESOLVE),
        older=tuple(older),
    )


def checked_export(file: Readable) -> tuple[Export, World]:
    """An export that is fit to import, and its current world."""
    export, world, _ = _checked(file, None)
    return export, world


def _checked(file: Readable, claimed: "_Claim | None") -> tuple[Export, World, list[int]]:
    export, intact = read_export(file)
    with located(file.name if isinstance(file, Source) else str(file)):
        with _altered("before turn 1"):
            replay = _Replay(export)
        for entry in export.entries[1:]:
            if claimed:
                claimed.compare(replay)
            with _altered(f"at turn {replay.state.world.turn}"):
                replay.take(entry)
        if claimed:
            claimed.compare(replay)
        with _altered(f"at turn {replay.state.world.turn}, the last"):
            now = state_json(replay.state.world)
            same = all(now.get(key) == value for key, value in export.current.items())
            _require(same, "the current world is not the one that the turns lead to")
            _require(intact, "its checksum does not match what it holds")
            _check_desk(export, replay.state.world)
    return export, replay.state.world, replay.older


def _check_desk(export: Export, world: World) -> None:
    """What is not on record cannot be proven, but it must be well-formed."""
    desk = export.desk
    flags = [export.practice, desk["when_ready"], *(s["ready"] for s in desk["seats"].values())]
    _require(all(type(flag) is bool for flag in flags), "a yes or no is neither")
    _require(desk["seats"].keys() == world.kingdoms.keys(), "the seats are not the kingdoms")
    check_name(export.name, "The campaign's name")
    for kingdom, seat in desk["seats"].items():
        check_notes(seat["notes"])
        _require(isinstance(seat["bot"], str | None), "a bot has no name")
        for line in seat["orders"] or ():
            _require(str(load_order(kingdom, line)) == line, "an order is misshapen")
    load_timer(desk.get("timer"), world.kingdoms)
    for claim in desk["battles"].values():
        _require(set(claim["agreed"]) <= world.kingdoms.keys(), "a battle has an unknown side")
        if claim["result"] is not None:
            load_result(claim["result"])


class _Differs(Exception):
    pass


def _require(true: bool, otherwise: str) -> None:
    if not true:
        raise _Differs(otherwise)


@contextmanager
def _altered(where: str) -> Iterator[None]:
    try:
        yield
    except Unverified:
        raise
    except (_Differs, *_DAMAGE) as error:
        cause = error if isinstance(error, _Differs | Refused) else "a part of it is misshapen"
        raise Unverified(f"The export has been altered {where}: {cause}.") from None


class _Replay:
    """The campaign as it stood after each entry in turn."""

    def __init__(self, export: Export) -> None:
        start = export.entries[0]
        promised = commitment_to(export.secret, start.body["rules"])
        _require(promised == export.commitment, "the secret and rules do not give the commitment")
        _require(
            RecordEntry.following(promised, start.body) == start, "the first world has changed"
        )
        self.seal = Seal(export.commitment, bool(export.practice), export.secret)
        self.older: list[int] = []
        self.live = [start]
        """The entries that no rewind has undone."""
        self._head = start.digest
        self._land = load_map(start.body["map"])
        self._rules = {start.digest: load_rules(start.body["rules"])}
        self.state = self._open(1)
        _require(self.state.world.turn == 1, "the first world is not at turn 1")
        _check_sound(self.state.world)

    def take(self, entry: RecordEntry) -> None:
        before = self.state
        _require(
            RecordEntry.following(self._head, entry.body) == entry, "its digest does not match"
        )
        _require(entry.turn == before.world.turn, "it is out of order")
        _require(1 <= entry.opens <= entry.turn + 1, "it leads to no turn")
        _require(before.world.outcome is None, "the game was already over")
        if (engine := entry.body["engine"]) > sequence.ENGINE:
            raise Unverified(f"Turn {entry.turn} is from a newer Arcani. Upgrade to check it.")

        self._head = entry.digest
        while self.live[-1].opens > entry.opens:
            self.live.pop()
        self.live.append(entry)
        if entry.act is Act.RESOLVE:
            _require(set(entry.body["bots"]) <= before.world.kingdoms.keys(), "a bot has no seat")
        if entry.act is Act.AMEND:
            self._rules[entry.digest] = load_rules(entry.body["rules"])
        self.state = self._open(entry.opens)

        if not self._follows(entry, before):
            _require(1 <= engine < sequence.ENGINE, "playing it again gives another result")
            _check_sound(self.state.world)
            self.older.append(entry.turn)

    def _follows(self, entry: RecordEntry, before: TurnState) -> bool:
        effect = perform(entry.body, Position(before.world, before.rules, self.seal.secret))
        world = load_world(entry.body["world"], self._land) if "world" in entry.body else None
        return effect == (entry.events, world, entry.body.get("rolls"))

    def _open(self, turn: int) -> TurnState:
        recent: list[RecordEntry] = []
        for entry in reversed(self.live):
            if entry.opens < turn and entry.act in (Act.START, Act.RESOLVE):
                break
            recent.append(entry)
        laws = (e for e in reversed(self.live) if e.digest in self._rules)
        law = next(e for e in laws if e.act is Act.START or e.turn < turn)
        return TurnState.of(recent[::-1], self._land, self._rules[law.digest])


def _check_sound(world: World) -> None:
    for name in (
        *world.kingdoms,
        *world.places,
        *(n for _, n in (*world.legions, *world.characters)),
    ):
        _require(check_name(name) == name, "a name is not in its plain form")
    _require(world.knowledge.keys() == world.kingdoms.keys(), "a kingdom knows nothing")
    for flaw in flaws(world):
        raise _Differs(flaw.message.removesuffix("."))


class _Claim:
    """A player's report, as JSON or as the dispatch, and whether the game ever produced it."""

    def __init__(self, source: Source) -> None:
        self._name, text = source.name, source.text()
        self._text = _words(text)
        self.found = False
        try:
            self._json = json.loads(text)
        except (RecursionError, ValueError):
            self._json = None
        self._nearest: str | None = None

    def compare(self, replay: _Replay) -> None:
        world = replay.state.world
        for kingdom in world.kingdoms if not self.found else ():
            if not self._addressed_to(kingdom, world.turn):
                continue
            played = (entry.body for entry in replay.live if entry.act is Act.RESOLVE)
            rolls = rolls_of(kingdom, played) if world.outcome else []
            true = sealed_report(replay.state.view(kingdom), replay.seal, rolls)
            self._nearest = f"{kingdom} at turn {world.turn}"
            self.found = self.found or self._matches(true)

    def verdict(self) -> str:
        if self._nearest:
            return f"{self._name} differs from the report that this game gave {self._nearest}."
        return f"{self._name} is no report of any kingdom and turn of this game."

    def _addressed_to(self, kingdom: str, turn: int) -> bool:
        if isinstance(self._json, dict):
            return (self._json.get("kingdom"), self._json.get("turn")) == (kingdom, turn)
        return f"dispatch for {kingdom}, turn {turn} " in self._text

    def _matches(self, true: Json) -> bool:
        if isinstance(self._json, dict):
            return self._json == true
        return self._text == _words(dispatch(true))


def _words(text: str) -> str:
    """The text however a mail program has wrapped or quoted it."""
    return tidy(" ".join(line.lstrip("> ") for line in text.split("\n")))
