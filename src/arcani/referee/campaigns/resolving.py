"""Closing a turn. Bots think, and the turn is worked out, while no transaction is open.

The result is stored only if the campaign still stands where it did, so a worker that dies, or a
second process that resolves the same turn, changes nothing.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from arcani import limits, workers
from arcani.analysis.bots import BUILT_IN
from arcani.analysis.bots.making import consult
from arcani.chance.proofs import digest_of
from arcani.errors import Failure, NotFound, Refused
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import Seal
from arcani.names import fold
from arcani.referee.bridge import missions
from arcani.referee.bridge.open_mission import with_mission
from arcani.referee.bridge.pay import pay
from arcani.referee.campaigns import handovers, table_battles
from arcani.referee.campaigns.club.pairings import open_tables
from arcani.referee.campaigns.deadlines import absence, timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.post import interception, seals
from arcani.referee.campaigns.post.inboxes import with_letters
from arcani.referee.campaigns.record.acts import perform
from arcani.referee.campaigns.record.raided import mission_order
from arcani.referee.campaigns.status import all_ready, players
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store import repeats
from arcani.store.database import Database
from arcani.store.entries import PlayedRaid, RecordEntry, Resolve
from arcani.store.ledger import Due
from arcani.store.packed import PackedEntry

_log = logging.getLogger("arcani")


@dataclass(frozen=True, slots=True)
class Resolved:
    turn: int
    already: bool = False
    """It had been resolved before, so nothing was done."""
    troubles: tuple[str, ...] = ()
    """What went wrong with any bot. Its kingdom gave only its legal orders, or rested."""


class _Answer(NamedTuple):
    orders: list[str]
    trouble: str | None


_Answers: TypeAlias = dict[str, _Answer]


class _WorkedOut(NamedTuple):
    answers: _Answers
    act: Resolve
    entry: PackedEntry
    over: bool


@dataclass(frozen=True)
class _Closing:
    """All that the open turn's result depends on, as it stood at one moment."""

    head: str
    bots: dict[str, str]
    """The bots that must be asked. A person's orders come before the bot's."""
    orders: dict[str, list[str]]
    results: list[BattleResult]
    spent: frozenset[Seal]
    """On letters. A bot's orders are not checked against these until now."""
    raids: list[missions.Begun]

    @classmethod
    def of(cls, game: Game, *, lock: bool = False) -> "_Closing":
        kingdoms, seats = game.state().world.kingdoms, game.seats.values()
        rules = game.rules_for_orders()
        orders = {
            seat.kingdom: _without_lapsed(seat.kingdom, seat.orders, rules)
            for seat in seats
            if seat.orders is not None
        }
        bots = {
            seat.kingdom: seat.bot
            for seat in seats
            if seat.bot and seat.orders is None and not kingdoms[seat.kingdom].out
        }
        raids = missions.begun(game, lock=lock)
        return cls(
            game.row.head, bots, orders, table_battles.agreed(game), seals.spent(game), raids
        )

    def act(self, answers: _Answers, raids: list[PlayedRaid]) -> Resolve:
        orders = self.orders | {kingdom: answers[kingdom].orders for kingdom in self.bots}
        for raid in raids:
            if raid.mission:
                order = mission_order(raid.kingdom, raid.mission)
                orders[raid.kingdom] = with_mission(orders.get(raid.kingdom, []), order)
        orders = {k: seals.without_frames(k, lines, self.spent) for k, lines in orders.items()}
        return Resolve(dict(sorted(orders.items())), list(self.bots), self.results, raids)


def _without_lapsed(kingdom: str, lines: list[str], rules: Rules) -> list[str]:
    """Leave out the orders that were saved while more people played (I72)."""
    if not rules.with_more_people:
        return lines
    return [line for line in lines if load_order(kingdom, line).in_force(rules)]


def resolve_turn(database: Database, name: str, due: Callable[[Game], bool]) -> Resolved | None:
    """Resolve the open turn if it is `due`, which is asked again before anything is stored."""
    while True:
        with reading(database, name) as game:
            if not due(game):
                return None
            if game.turn > limits.TURNS:
                raise Refused(f"The limit is {limits.TURNS:,} turns. End the game.")
            closing = _Closing.of(game)
        own = {kingdom: bot for kingdom, bot in closing.bots.items() if fold(bot) not in BUILT_IN}
        answers = {kingdom: _ask_own(database, name, kingdom, bot) for kingdom, bot in own.items()}
        worked_out = workers.TURNS.run(_work_out, database, name, closing, answers)
        with writing(database, name, incidental=True) as game:  # its turn makes it happen once
            if not due(game):
                return None
            now = _Closing.of(game, lock=True)
            if (
                worked_out
                and replace(now, orders=closing.orders, results=closing.results) == closing
            ):
                return _store(game, now, worked_out)


def open_dues(game: Game) -> list[Due]:
    """Return what the open turn's agreed battles and finished raids give to rosters."""
    return [*table_battles.dues(game), *missions.dues(game)]


def resolve_if_ready(database: Database, game: Game) -> None:
    """Resolve the turn if the change just stored left all ready. A failure waits for a tick."""
    if not game.row.all_ready:
        return
    try:
        resolved = resolve_turn(database, game.row.name, all_ready)
    except (Failure, NotFound) as error:
        _log.warning("Everyone is ready in %r, but its turn must wait: %s", game.row.name, error)
        return
    if resolved and resolved.troubles:
        _log.warning("A bot failed in %r; its kingdom gave only legal orders.", game.row.name)


def _store(game: Game, closing: _Closing, worked_out: _WorkedOut) -> Resolved:
    answers = worked_out.answers
    turn, act = game.turn, closing.act(answers, worked_out.act.raids)
    on_offer = handovers.unclaimed(game) if handovers.invitation_is_out(game) else set()
    absent = [k for k in players(game) if k not in {*closing.orders, *closing.bots, *on_offer}]
    missions.close(game, act)
    pay(game, open_dues(game))
    if act == worked_out.act:
        game.append(worked_out.entry, over=worked_out.over)
    else:  # someone's orders came in meanwhile, which the bots could not have seen anyway
        game.record(act)
    game.clear_seats()
    interception.deliver_intercepted(game, turn)
    game.save_claims({})
    open_tables(game)
    absence.count_missed_turns(game, absent)
    timer.restart(game)
    repeats.forget_old(game)
    outbox.turn_opened(game)
    troubles = ((kingdom, answers[kingdom].trouble) for kingdom in closing.bots)
    return Resolved(
        turn, troubles=tuple(f"The bot of {k} went wrong. {t}" for k, t in troubles if t)
    )


def _ask_own(database: Database, name: str, kingdom: str, bot: str) -> _Answer:
    for _ in range(2):  # the first worker may have been killed through no fault of the bot's
        try:
            with suppress(workers.WorkerDied):
                return workers.OWN_BOTS.run(_ask, database, name, kingdom, bot)
        except workers.TimedOut:
            return _Answer(
                [], f"Thought for over {workers.OWN_BOTS.seconds:g} seconds, and was stopped."
            )
    return _Answer([], "Ended the process that it ran in.")


def _ask(database: Database, name: str, kingdom: str, bot: str) -> _Answer:
    with reading(database, name) as game:
        if kingdom not in game.state().world.kingdoms:  # rewound meanwhile, so it will not be used
            return _Answer([], None)
        view = game.view(kingdom)
        if fold(bot) not in BUILT_IN:
            view = seals.without_spent(game, with_letters(game, view))
    seed = digest_of(["bot", game.row.secret, kingdom])  # from which it cannot learn the secret
    orders, trouble = consult(bot, seed, view)
    return _Answer(list(map(str, orders)), trouble)


def _work_out(database: Database, name: str, closing: _Closing, own: _Answers) -> _WorkedOut | None:
    """Ask the built-in bots and play the turn. Return None if the campaign has moved on."""
    with reading(database, name) as game:
        state = game.state()
    if game.row.head != closing.head:
        return None
    answers = {k: own.get(k) or _ask(database, name, k, bot) for k, bot in closing.bots.items()}
    act = closing.act(answers, list(map(missions.played_out, closing.raids)))
    effect = perform(act, state.world, state.rules, game.row.secret)
    entry = PackedEntry.of(RecordEntry.following(closing.head, game.turn, act, effect))
    return _WorkedOut(answers, act, entry, bool(effect.world and effect.world.outcome))
