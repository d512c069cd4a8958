"""What the referee can see and do in one campaign. Each method is one transaction."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import TYPE_CHECKING, Any

from arcani.errors import Conflict, Refused
from arcani.formats.rulebook.intrigue_rules import (
    amended,
    check_amendable,
    check_playable,
    differences,
)
from arcani.formats.source import Readable
from arcani.formats.toml import TomlFile, read_toml
from arcani.hexes import Hex
from arcani.intrigue.rules import Rules
from arcani.intrigue.victory import leaders
from arcani.intrigue.world import Outcome, World
from arcani.referee import campaigns
from arcani.referee.bridge.battles import Fates
from arcani.referee.bridge.pay import pay
from arcani.referee.campaigns import handovers, rewinding, table_battles
from arcani.referee.campaigns.club.night import Club
from arcani.referee.campaigns.deadlines.timer import Deadline, deadline_of
from arcani.referee.campaigns.deadlines.timetable import Timetable
from arcani.referee.campaigns.editing import edit_world
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.notices.channels import Channels
from arcani.referee.campaigns.post.office import PostOffice
from arcani.referee.campaigns.record.log import turns_told
from arcani.referee.campaigns.seat import Seat
from arcani.referee.campaigns.status import Status, players, status_of
from arcani.referee.campaigns.table_battles import PendingBattle
from arcani.referee.campaigns.transactions import reading, writing
from arcani.referee.campaigns.umpire import Umpire
from arcani.referee.campaigns.waiting import tasks_told, unruled_tasks
from arcani.store.database import Database
from arcani.store.entries import Amend, End, Secrets, Unveil
from arcani.store.rules import dump_intrigue
from arcani.text.gazette import Gazette, Told, TurnTold

if TYPE_CHECKING:
    from arcani.referee.campaigns.resolving import Resolved


class Campaign:
    """One campaign, as its referee has it. Get one from `Campaigns`."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self.name = name
        self.timetable = Timetable(database, name)
        self.channels = Channels(database, name)
        self.post = PostOffice(database, name)
        self.club = Club(database, name)
        self.umpire = Umpire(database, name)

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}>"

    # Open to all

    def seat(self, kingdom: str) -> Seat:
        """Return what one kingdom's player can see and do."""
        with reading(self._database, self.name) as game:
            return Seat(self._database, self.name, game.kingdom(kingdom))

    def status(self) -> Status:
        """Return the open turn and who is awaited. It holds no secret."""
        with reading(self._database, self.name) as game:
            return status_of(game)

    def deadline(self) -> Deadline | None:
        """Return when the open turn resolves, if it has a deadline."""
        with reading(self._database, self.name) as game:
            return deadline_of(game)

    def rules(self, turn: int | None = None) -> Rules:
        """Return the rules in force on that turn, by default the open one."""
        with reading(self._database, self.name) as game:
            return game.state(turn).rules

    def is_scored(self) -> bool:
        """Whether cities decide who leads. If not, only the referee can name a winner."""
        with reading(self._database, self.name) as game:
            return game.state().is_scored

    def gazette(self, turn: int | None = None) -> Gazette:
        """Return the public news of a turn, by default the open one."""
        with reading(self._database, self.name) as game:
            return game.state(turn).gazette()

    def chronicle(self) -> list[TurnTold]:
        """Return each turn's notable deeds with their doers, once the game is over."""
        with reading(self._database, self.name) as game:
            if not game.row.over:
                raise Conflict("The chronicle tells every secret, so it waits for the game's end.")
            return turns_told(game, in_full=False)

    # The referee's secrets

    def world(self, turn: int | None = None) -> World:
        """Return the whole world with every secret, by default on the open turn."""
        with reading(self._database, self.name) as game:
            return game.state(turn).world

    def log(self) -> list[TurnTold]:
        """Return each turn's edits, orders and every event."""
        with reading(self._database, self.name) as game:
            return turns_told(game, in_full=True)

    def around(self, turn: int, *, in_full: bool) -> list[TurnTold]:
        """Return the part of the log, or of the chronicle, for a turn and the one before."""
        with reading(self._database, self.name) as game:
            theme = game.state().world.theme
            told = turns_told(game, in_full=in_full, since=turn - 1, until=turn + 1, theme=theme)
            return [one for one in told if turn - 1 <= one["turn"] <= turn]

    def tasks(self, turn: int) -> list[Told]:
        """Return how each Task that a person gave on a resolved turn went (I35)."""
        with reading(self._database, self.name) as game:
            return tasks_told(game, turn)

    def battles(self) -> list[PendingBattle]:
        """Return the open turn's battles."""
        with reading(self._database, self.name) as game:
            return table_battles.pending(game)

    def export(self, *, whole: bool = False) -> bytes:
        """Return the game as one file. While it runs, that holds every secret and its rosters.

        A finished game's file is for its players, unless it is `whole`.
        """
        from arcani.referee.campaigns.record.exports import export_of

        with reading(self._database, self.name) as game:
            return b"".join(export_of(game, whole=whole))

    def save_export(self, file: str | PathLike[str], *, whole: bool = False) -> None:
        """Write `export` to a file, in little memory. Only its owner can read one with secrets."""
        from arcani.referee.campaigns.record.exports import save_export

        save_export(self._database, self.name, file, whole=whole)

    def unveil(self, what: Secrets, *, turn: int | None = None) -> None:
        """Tell the players that the host has taken a look at the secrets, once for each turn.

        They are not told of what the umpire of a spies-only campaign may always see.
        """
        with writing(self._database, self.name, incidental=True) as game:
            if not game.row.over and what not in game.unveiled():
                game.check_turn(turn)
                game.record(Unveil(what))

    # Running the game. Whatever is given a `turn` is refused if another is open.

    def resolve(
        self, turn: int | None = None, *, dice_for_battles: bool = False, all_ruled: bool = False
    ) -> "Resolved":
        """Resolve the open turn. Naming the turn makes it safe to ask twice.

        With `all_ruled`, it is refused while a Task has no ruling.
        """

        def due(game: Game) -> bool:
            if turn is not None and 1 <= turn < game.turn:
                return False
            game.check_turn(turn)
            people = players(game)
            if turn is None and people and all(game.seats[k].orders is None for k in people):
                raise Conflict(
                    f"No player has given orders for turn {game.turn}. "
                    f"To resolve it all the same, name it: --turn {game.turn}."
                )
            if not dice_for_battles:
                table_battles.check_none_awaited(game)
            if all_ruled and unruled_tasks(game):
                raise Conflict(f"A Task of turn {game.turn} has no ruling yet. Look again.")
            return True

        resolved = campaigns.resolving.resolve_turn(self._database, self.name, due)
        return resolved or campaigns.resolving.Resolved(turn or 0, already=True)

    def resolve_when_ready(self, wanted: bool = True) -> None:
        """Let each turn resolve by itself as soon as every player is ready.

        Where the referee rules on Tasks, a turn waits for him all the same.
        """
        with writing(self._database, self.name, closing=True) as game:
            game.note_change("pace", game.row.when_ready, wanted)
            game.update(when_ready=wanted)
        campaigns.resolving.resolve_if_ready(self._database, game)

    def set_bot(
        self,
        kingdoms: str | Iterable[str],
        bot: str | None = "good",
        *,
        drop_orders: bool = False,
        turn: int | None = None,
    ) -> None:
        """Hand kingdoms to a built-in bot or to `module:Class`, or with None back to people.

        A player whom a bot replaces loses the link and the notices. Orders already given for the
        open turn stand, and come before the bot's, unless they are dropped.
        """
        if bot is not None:
            from arcani.analysis.bots import make_bot

            make_bot(bot, "")
        with writing(self._database, self.name) as game:
            game.check_turn(turn)
            for kingdom in map(game.kingdom, [kingdoms] if isinstance(kingdoms, str) else kingdoms):
                if bot is None:
                    handovers.to_person(game, kingdom)
                else:
                    handovers.to_bot(game, kingdom, bot)
                if drop_orders:
                    handovers.drop_orders(game, kingdom)

    def settle_battle(
        self,
        at: str | Hex,
        winner: str | None,
        casualties: Mapping[str, str] | None = None,
        *,
        figures: Fates | None = None,
        turn: int | None = None,
    ) -> None:
        """Enter a table battle's result, or with no winner leave it to the dice."""
        with self._ruling(turn) as game:
            if winner is not None:
                table_battles.enter(game, at, winner, casualties or {}, figures or {}, None)
            elif casualties or figures:
                raise Refused("Casualties need a winner. A battle by dice has none.")
            else:
                table_battles.leave_to_dice(game, at)
        campaigns.resolving.resolve_if_ready(self._database, game)

    def reopen_battle(self, at: str | Hex, *, turn: int | None = None) -> None:
        """Put a battle back on the table, whether it had a result or was left to the dice."""
        with self._ruling(turn) as game:
            table_battles.put_back(game, at)

    @contextmanager
    def _ruling(self, turn: int | None) -> Iterator[Game]:
        """Open the campaign, and tell a battle's sides of whatever the block sets aside."""
        with writing(self._database, self.name, closing=True) as game:
            game.check_turn(turn)
            before = table_battles.as_sides_see(game)
            yield game
            for act in table_battles.overruled(before, table_battles.as_sides_see(game)):
                outbox.announce(game, "the referee has ruled on your battle", game.record(act))

    def edit(self, changes: Readable | Mapping[str, Any], *, turn: int | None = None) -> list[Told]:
        """Change the world by a file or a mapping in a scenario's shape. Returns who was told."""
        document = TomlFile(dict(changes)) if isinstance(changes, Mapping) else read_toml(changes)
        with writing(self._database, self.name) as game:
            game.check_turn(turn)
            return edit_world(game, document)

    def amend(
        self,
        rules: Readable | None = None,
        chart: Readable | None = None,
        *,
        turn: int | None = None,
        edition: int | None = None,
    ) -> list[str]:
        """Lay house rules, a chart or an edition over the rules, from the next turn on.

        Returns the changes.
        """
        with writing(self._database, self.name) as game:
            game.check_turn(turn)
            coming = game.rules(game.turn + 1)
            changed = amended(coming, rules, chart, edition)
            check_amendable(coming, changed)
            check_playable(game.state().world.map, changed)
            if not (changes := differences(coming, changed)):
                raise Refused("That amendment would change no rule of this campaign.")
            game.record(Amend(dump_intrigue(changed)))
            return changes

    def rewind(self, to: int, *, turn: int | None = None) -> None:
        """Open that turn again, with the orders that people gave for it. Everyone is told.

        Those given for the open turn are dropped, and kept in the log.
        """
        with writing(self._database, self.name) as game:
            if not game.row.over:  # which the rewind refuses in its own words
                game.check_turn(turn)
            rewinding.rewind(game, to)

    def latecomers(self) -> dict[str, int]:
        """Return the turn in which each kingdom joined late. A rewind to before that removes it."""
        with reading(self._database, self.name) as game:
            return rewinding.latecomers(game)

    def end(self, winners: Iterable[str] | None = None, *, turn: int | None = None) -> Outcome:
        """End the game and reveal the secret. By default most cities win, then most income.

        Where the rules have no victory, nobody wins unless he is named.
        """
        with writing(self._database, self.name) as game:
            game.check_turn(turn)
            state = game.state()
            standing = [name for name, k in state.world.kingdoms.items() if not k.out]
            if winners is None:
                winners = leaders(state.world, standing, state.rules) if state.is_scored else ()
            named = sorted(set(map(game.kingdom, winners)))
            pay(game, campaigns.resolving.open_dues(game))
            game.record(End(named))
            outbox.turn_opened(game)
            return Outcome(tuple(named), "referee")
