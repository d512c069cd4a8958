"""What the referee can see and do in one campaign. Each method is one transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from arcani.analysis.bots import make_bot
from arcani.errors import Conflict, Refused
from arcani.formats.intrigue_rules import amended, differences, dump_rules
from arcani.formats.scenario import edited
from arcani.formats.source import Readable
from arcani.formats.state import state_json
from arcani.formats.toml import Document, read_toml
from arcani.hexes import Hex
from arcani.intrigue.orders.task import is_task
from arcani.intrigue.rules import Rules
from arcani.intrigue.victory import leaders
from arcani.intrigue.world import Outcome, World
from arcani.referee import table_battles, turns
from arcani.referee.book import Book, SeatRow, reading, writing
from arcani.referee.deadlines import absence
from arcani.referee.deadlines.timer import Deadline, deadline_of, timer_of
from arcani.referee.deadlines.timetable import Timetable
from arcani.referee.deadlines.travel import dump_timer
from arcani.referee.notices import outbox
from arcani.referee.notices.channels import Channels
from arcani.referee.record.acts import Effect
from arcani.referee.record.entries import Act, Json
from arcani.referee.record.exports import Export, write_export
from arcani.referee.seat import Seat
from arcani.referee.table_battles import PendingBattle
from arcani.referee.turns import Resolved
from arcani.store.database import Database
from arcani.text.gazette import story_json


@dataclass(frozen=True, kw_only=True)
class Status:
    """How a campaign stands. It holds no secret, so a host who also plays may see it."""

    name: str
    title: str
    turn: int
    outcome: Outcome | None
    practice: bool
    commitment: str
    when_ready: bool
    kingdoms: tuple[str, ...]
    out: tuple[str, ...]
    bots: Mapping[str, str]
    awaited: tuple[str, ...]
    battles_awaited: int


class Campaign:
    """Get one from `Campaigns`."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self.name = name
        self.timetable = Timetable(database, name)
        self.channels = Channels(database, name)

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}>"

    # Open to all

    def seat(self, kingdom: str) -> Seat:
        with reading(self._database, self.name) as book:
            return Seat(self._database, self.name, book.kingdom(kingdom))

    def status(self) -> Status:
        with reading(self._database, self.name) as book:
            row, world = book.row, book.chapter().world
            return Status(
                name=row.name,
                title=row.title,
                turn=row.turn,
                outcome=world.outcome,
                practice=row.practice,
                commitment=row.commitment,
                when_ready=row.when_ready,
                kingdoms=tuple(world.kingdoms),
                out=tuple(name for name, kingdom in world.kingdoms.items() if kingdom.out),
                bots={name: seat.bot for name, seat in book.seats.items() if seat.bot},
                awaited=tuple(turns.awaited(book)),
                battles_awaited=sum(battle.awaited for battle in table_battles.pending(book)),
            )

    def deadline(self) -> Deadline | None:
        with reading(self._database, self.name) as book:
            return deadline_of(book)

    def rules(self) -> Rules:
        """Those in force on the open turn."""
        with reading(self._database, self.name) as book:
            return book.chapter().rules

    def gazette(self, turn: int | None = None) -> Json:
        with reading(self._database, self.name) as book:
            return book.chapter(turn).gazette()

    def chronicle(self) -> list[Json]:
        """Each turn's notable deeds with their doers, once the game is over."""
        with reading(self._database, self.name) as book:
            if not book.row.over:
                raise Conflict("The chronicle tells every secret, so it waits for the game's end.")
            return _story(book, in_full=False)

    # The referee's secrets

    def world(self, turn: int | None = None) -> World:
        with reading(self._database, self.name) as book:
            return book.chapter(turn).world

    def log(self) -> list[Json]:
        """Each turn's edits, orders and every event."""
        with reading(self._database, self.name) as book:
            return _story(book, in_full=True)

    def tasks(self, turn: int) -> list[Json]:
        """I35. Whether each Task of a resolved turn went ahead, for the referee to act on."""
        with reading(self._database, self.name) as book:
            events = [e for entry in book.resolutions(turn) for e in entry.events if is_task(e)]
            return story_json(events, book.chapter().world, in_full=True)

    def battles(self) -> list[PendingBattle]:
        with reading(self._database, self.name) as book:
            return table_battles.pending(book)

    def export(self) -> bytes:
        """The whole record. While the game runs, it holds every secret."""
        with reading(self._database, self.name) as book:
            row = book.row
            # A finished game's export is for everyone, and a player's notes are not.
            seats = {
                name: {"bot": s.bot, "orders": s.orders, "ready": s.ready, "notes": s.notes}
                | ({"notes": ""} if row.over else {})
                for name, s in book.seats.items()
            }
            export = Export(
                name=row.name,
                **book.seal._asdict(),
                entries=book.entries(rewound=True),
                current=state_json(book.chapter().world),
                desk={"seats": seats, "battles": row.claims, "when_ready": row.when_ready}
                | {"timer": dump_timer(timer_of(book))},
            )
        return write_export(export)

    def unveil(self, what: Literal["map", "export"]) -> None:
        """Tell the players that the host has taken a look at the secrets, once for each turn."""
        with writing(self._database, self.name) as book:
            if not book.row.over and what not in book.unveiled():
                book.record(Act.UNVEIL, what=what)

    # Running the game

    def resolve(self, turn: int | None = None, *, dice_for_battles: bool = False) -> Resolved:
        """Resolve the open turn. Naming the turn makes it safe to ask twice."""
        with writing(self._database, self.name) as book:
            if turn is not None and 1 <= turn < book.turn:
                return Resolved(turn, already=True)
            book.check_turn(turn)
            players = turns.players(book)
            if turn is None and players and all(book.seats[k].orders is None for k in players):
                raise Conflict(
                    f"No player has given orders for turn {book.turn}. "
                    f"To resolve it all the same, name it: --turn {book.turn}."
                )
            return turns.resolve_turn(book, dice_for_battles=dice_for_battles)

    def resolve_when_ready(self, wanted: bool = True) -> None:
        """Let each turn resolve by itself as soon as every player is ready."""
        with writing(self._database, self.name) as book:
            book.update(when_ready=wanted)
            turns.resolve_if_ready(book)

    def set_bot(self, kingdoms: str | Iterable[str], bot: str | None = "good") -> None:
        """Hand kingdoms to a built-in bot or to `module:Class`, or with None back to people."""
        if bot is not None:
            make_bot(bot, "")
        with writing(self._database, self.name) as book:
            book.check_running()
            for kingdom in [kingdoms] if isinstance(kingdoms, str) else kingdoms:
                book.change_seat(book.kingdom(kingdom), bot=bot)
                absence.forget(book, book.kingdom(kingdom))
            turns.resolve_if_ready(book)

    def settle_battle(
        self, at: str | Hex, winner: str | None, casualties: Mapping[str, str] | None = None
    ) -> None:
        """Enter a table battle's result, or with no winner leave it to the dice."""
        with writing(self._database, self.name) as book:
            if winner is not None:
                table_battles.enter(book, at, winner, casualties or {}, None)
            elif casualties:
                raise Refused("Casualties need a winner. A battle by dice has none.")
            else:
                table_battles.leave_to_dice(book, at)
            turns.resolve_if_ready(book)

    def edit(self, changes: Readable | Mapping[str, Any]) -> list[Json]:
        """Change the world by a file or a mapping in a scenario's shape. Returns who was told."""
        document = Document(dict(changes)) if isinstance(changes, Mapping) else read_toml(changes)
        with writing(self._database, self.name) as book:
            book.check_running()
            chapter = book.chapter()
            world, events = edited(chapter.world, document, chapter.rules)
            if world == chapter.world:
                raise Refused("That edit would change nothing.")
            book.record(Act.EDIT, Effect(events, world), changes=document.data)
            for kingdom in sorted(world.kingdoms.keys() - book.seats.keys()):
                book.add_seat(SeatRow(kingdom))
            return story_json(events, world, in_full=True)

    def amend(self, rules: Readable | None = None, chart: Readable | None = None) -> list[str]:
        """Lay house rules or a chart over the rules, from the next turn on. Returns the changes."""
        with writing(self._database, self.name) as book:
            coming = book.rules(book.turn + 1)
            changed = amended(coming, rules, chart)
            if not (changes := differences(coming, changed)):
                raise Refused("That amendment would change no rule of this campaign.")
            book.record(Act.AMEND, rules=dump_rules(changed))
            return changes

    def rewind(self, to: int) -> None:
        """Open that turn again, with the orders that people gave for it. Everyone is told."""
        with writing(self._database, self.name) as book:
            turns.rewind(book, to)

    def end(self, winners: Iterable[str] | None = None) -> Outcome:
        """End the game and reveal the secret. By default most cities win, then most income."""
        with writing(self._database, self.name) as book:
            chapter = book.chapter()
            standing = [name for name, k in chapter.world.kingdoms.items() if not k.out]
            if winners is None:
                winners = leaders(chapter.world, standing, chapter.rules)
            named = sorted(set(map(book.kingdom, winners)))
            book.record(Act.END, winners=named)
            outbox.turn_opened(book)
            return Outcome(tuple(named), "referee")


def _story(book: Book, *, in_full: bool) -> list[Json]:
    world = book.chapter().world
    story: dict[int, Json] = {}
    for entry in book.entries()[1:]:
        number = entry.opens if entry.act is Act.REWIND else entry.turn
        turn = story.setdefault(number, {"turn": number, "edits": [], "orders": {}, "events": []})
        turn["events"] += story_json(entry.events, world, in_full=in_full)
        turn["edits"] += [entry.body["changes"]] if entry.act is Act.EDIT else []
        turn["orders"] = entry.body.get("orders", {})
    return list(story.values())
