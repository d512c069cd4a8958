"""Checking an export by playing it again, and a player's papers against it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from arcani.declared import from_json, to_json
from arcani.errors import Refused, located
from arcani.formats.scenario.state import State
from arcani.formats.source import Readable, Source, load
from arcani.intrigue import sequence
from arcani.intrigue.soundness import flaws
from arcani.intrigue.world import World
from arcani.names import check_name, tidy
from arcani.referee.campaigns.record.acts import perform
from arcani.referee.campaigns.record.desk import check_desk
from arcani.referee.campaigns.record.exports import Export, Unverified, read_export
from arcani.referee.campaigns.record.turn_state import TurnState
from arcani.store.entries import Amend, Effect, RecordEntry, Resolve, Start, commitment_to
from arcani.store.rules import load_intrigue
from arcani.text.dispatch import dispatch
from arcani.text.report import Report, report_of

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
    kept = _KeptReport(load(report)) if report is not None else None
    export, world, older = _checked(file, kept)
    if commitment is not None and "".join(commitment.split()).lower() != export.seal.commitment:
        raise Unverified(
            f"That is not this game's commitment, which is {export.seal.commitment}. The secret or "
            "the rules were changed after you got yours, or it belongs to another game."
        )
    if kept and not kept.found:
        raise Unverified(kept.verdict())
    acts = export.entries[1:]
    return Proof(
        commitment=export.seal.commitment,
        turns=sum(isinstance(entry.act, Resolve) for entry in acts),
        over=world.outcome is not None,
        practice=export.seal.practice,
        interventions=tuple((e.turn, e.act.act) for e in acts if not isinstance(e.act, Resolve)),
        older=tuple(older),
    )


def checked_export(file: Readable) -> tuple[Export, World]:
    """An export that is fit to import, and its current world."""
    export, world, _ = _checked(file, None)
    return export, world


def _checked(file: Readable, kept: "_KeptReport | None") -> tuple[Export, World, list[int]]:
    export, intact = read_export(file)
    with located(file.name if isinstance(file, Source) else str(file)):
        with _altered("before turn 1"):
            replay = _Replay(export)
        for entry in export.entries[1:]:
            if kept:
                kept.compare(replay)
            with _altered(f"at turn {replay.state.world.turn}"):
                replay.take(entry)
        if kept:
            kept.compare(replay)
        with _altered(f"at turn {replay.state.world.turn}, the last"):
            same = _within(export.current, to_json(replay.state.world, State))
            _require(same, "the current world is not the one that the turns lead to")
            _require(intact, "its checksum does not match what it holds")
            check_name(export.name, "The campaign's name")
            check_desk(export.desk, replay.state.world.kingdoms)
    return export, replay.state.world, replay.older


def _within(then: object, now: object) -> bool:
    """Whether they are the same JSON, but for keys that a later release has added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _within(value, now[key]) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_within, then, now))
    return then == now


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
        self.seal, act = export.seal, start.act
        assert isinstance(act, Start)
        promised = commitment_to(self.seal.secret, act.rules)
        _require(
            promised == self.seal.commitment, "the secret and rules do not give the commitment"
        )
        _require(start.follows(promised), "the first world has changed")
        self.older: list[int] = []
        self.live = [start]
        """The entries that no rewind has undone."""
        self._head = start.digest
        self._land = act.land
        self._rules = {start.digest: load_intrigue(act.rules)}
        self.state = self._open(1)
        _require(self.state.world.turn == 1, "the first world is not at turn 1")
        _check_sound(self.state.world)

    def take(self, entry: RecordEntry) -> None:
        before = self.state
        _require(entry.follows(self._head), "its digest does not match")
        _require(entry.turn == before.world.turn, "it is out of order")
        _require(1 <= entry.opens <= entry.turn + 1, "it leads to no turn")
        _require(before.world.outcome is None, "the game was already over")
        if (engine := entry.engine) > sequence.ENGINE:
            raise Unverified(f"Turn {entry.turn} is from a newer Arcani. Upgrade to check it.")

        self._head = entry.digest
        while self.live[-1].opens > entry.opens:
            self.live.pop()
        self.live.append(entry)
        if isinstance(entry.act, Resolve):
            _require(set(entry.act.bots) <= before.world.kingdoms.keys(), "a bot has no seat")
        if isinstance(entry.act, Amend):
            self._rules[entry.digest] = load_intrigue(entry.act.rules)
        self.state = self._open(entry.opens)

        if not self._follows(entry, before):
            _require(1 <= engine < sequence.ENGINE, "playing it again gives another result")
            _check_sound(self.state.world)
            self.older.append(entry.turn)

    def _follows(self, entry: RecordEntry, before: TurnState) -> bool:
        effect = perform(entry.act, before.world, before.rules, self.seal.secret)
        return effect == Effect(entry.events, entry.world(self._land), entry.rolls)

    def _open(self, turn: int) -> TurnState:
        recent: list[RecordEntry] = []
        for entry in reversed(self.live):
            if entry.opens < turn and isinstance(entry.act, Start | Resolve):
                break
            recent.append(entry)
        laws = (e for e in reversed(self.live) if e.digest in self._rules)
        law = next(e for e in laws if isinstance(e.act, Start) or e.turn < turn)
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


class _KeptReport:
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
            rolls = [roll for e in replay.live for roll in e.rolls or ()] if world.outcome else []
            true = report_of(replay.state.view(kingdom), replay.seal, rolls)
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

    def _matches(self, true: Report) -> bool:
        if isinstance(self._json, dict):
            return _is_whole(self._json) and _within(self._json, to_json(true))
        return self._text == _words(dispatch(true))


def _is_whole(report: object) -> bool:
    try:
        from_json(Report, report)
    except _DAMAGE:
        return False
    return True


def _words(text: str) -> str:
    """The text however a mail program has wrapped or quoted it."""
    return tidy(" ".join(line.lstrip("> ") for line in text.split("\n")))
