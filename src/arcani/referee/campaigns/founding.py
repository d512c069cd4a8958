"""The campaigns of one database: making, finding, importing and deleting them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from arcani.chance.proofs import Commitment, canonical, commitment_to, digest_of, new_secret
from arcani.declared import from_json
from arcani.errors import NotFound, Refused
from arcani.formats.rulebook.intrigue_rules import rules_for
from arcani.formats.scenario import build_world, load_scenario, picture_in, usual_theme
from arcani.formats.scenario.land import map_table
from arcani.formats.source import Readable
from arcani.formats.temporary import TemporaryBuffer
from arcani.formats.themes import read_theme
from arcani.formats.toml import read_toml
from arcani.hexes import HexMap
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import Place, World
from arcani.names import check_name, choose
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.club.night import check_tables
from arcani.referee.campaigns.club.pairings import open_tables
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post.office import parse_allowed
from arcani.referee.campaigns.status import Status
from arcani.referee.campaigns.transactions import reading, sum_up, writing
from arcani.referee.clashes import Clashes
from arcani.store import campaigns, change_feed
from arcani.store.campaigns import SeatRow
from arcani.store.clubs import ClubRow, save_club
from arcani.store.database import Database
from arcani.store.entries import Consequence, RecordEntry, Start
from arcani.store.ids import new_uid
from arcani.store.letters import PostSettings, save_settings
from arcani.store.packed import PackedEntry
from arcani.store.rules import dump_intrigue
from arcani.store.seasons import Season, save_picture, save_season

USUAL_KINGDOMS = 6

_NOT_WHOLE = (
    "This file is the players' copy. The device that saved it still has any private letters, "
    "notes and changes to rosters, and its whole export brings them."
)


class Arrival(NamedTuple):
    """The answer to an import."""

    name: str
    notes: list[str]
    """What has changed, a sentence or two each."""


class Campaigns:
    """The campaigns of one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def new(
        self,
        name: str,
        scenario: Readable | None = None,
        *,
        kingdoms: int | None = None,
        land: HexMap | None = None,
        places: Sequence[Place] = (),
        rules: Rules | None = None,
        seed: str | None = None,
        table_battles: bool = False,
        battles: str | None = None,
        letters: str = "all",
        open_letters: bool = False,
        tables: int | None = None,
        theme: Readable | None = None,
        title: str = "",
        realms: Sequence[str] = (),
        spies: bool = False,
        place_names: Sequence[str] = (),
    ) -> Campaign:
        """Start from a scenario, or generate a world for six or so many kingdoms, on any `land`.

        The same `seed` gives the same game, which makes it a practice game. `battles` is `dice`
        or `table`, whatever the scenario says. `letters` is `all`, `signed` or `off`. With
        `open_letters`, everyone can read them all once the game is over.
        `tables` sends only so many battles a turn to the table. `theme` is a file or a bundled
        one's name, and `realms` name a generated world's kingdoms.

        With `spies` the game is spies-only. Its generated world has just the `realms`, if any are
        named, and they take the first of the `place_names` in order.
        """
        document = None if scenario is None else read_toml(load_scenario(scenario))
        rules = rules or rules_for(document, spies=spies)
        if spies and not rules.spies:
            raise Refused("Those rules are for a whole game. Use intrigue_rules(..., spies=True).")
        secret = new_secret(None if seed is None else canonical(["seed", seed]))
        look = None if theme is None else read_theme(theme)
        if (
            document is not None
            and kingdoms is None
            and land is None
            and not (realms or place_names)
        ):
            world = build_world(document, rules)
        elif document is None:
            from arcani.intrigue.worlds import generate_world

            world_seed = digest_of(["world", secret])
            usual = max(2, len(realms)) if rules.spies and realms else USUAL_KINGDOMS
            world = generate_world(
                usual if kingdoms is None else kingdoms,
                rules,
                world_seed,
                land=land,
                places=places,
                theme=look or usual_theme(rules),
                realms=realms,
                place_names=place_names,
            )
        else:
            raise Refused("Give either a scenario, or a number of kingdoms and perhaps a map.")
        world = replace(world, theme=look or world.theme)
        if title:
            world = replace(world, title=check_name(title, "The title", forbidden=""))
        check_tables(tables)
        table_battles |= tables is not None
        if battles is not None:
            table_battles = choose(battles, ["dice", "table"], "a way to settle battles") == "table"
        if tables is not None and not table_battles:
            raise Refused("If dice settle every battle, there is no use for tables. Give just one.")
        if table_battles and not rules.battles:
            raise Refused("These rules have no battles to fight on the table. Set battles = 1.")
        if battles is not None or table_battles:
            world = replace(world, table_battles=table_battles)
        post = PostSettings(parse_allowed(letters), open_letters)
        pictured = picture_in(document) if document else None
        with starting(
            self._database, name, world, rules, secret, practice=seed is not None
        ) as game:
            save_settings(game, post)
            save_club(game, ClubRow(tables))
            if pictured:
                save_picture(game.connection, pictured[1])
                save_season(game, Season(backdrop=pictured[0]))
        return Campaign(self._database, game.row.name)

    def open(self, name: str) -> Campaign:
        """Return the campaign of that name."""
        with reading(self._database, name) as game:
            return Campaign(self._database, game.row.name)

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return campaigns.names(connection)

    def statuses(self) -> list[Status]:
        """Return how each campaign stands, in the order of their names."""
        with self._database.reading() as connection:
            kept = campaigns.statuses(connection)
        for name in [name for name, status in kept.items() if status is None]:
            with suppress(NotFound), writing(self._database, name) as game:
                sum_up(game)
                kept[name] = game.row.status
        return list(from_json(list[Status], list(filter(None, kept.values()))))

    def delete(self, name: str) -> None:
        """Delete a campaign, and end its links. Rosters keep what it has paid them."""
        with self._database.writing() as connection:
            game = Game(connection, name, lock=True)
            game.delete()
            change_feed.publish(connection, game.row.name)

    def import_(
        self, file: Readable, name: str | None = None, *, replace: bool = False, keep: bool = False
    ) -> Campaign:
        """Do as `bring_in`, and return the campaign."""
        return Campaign(self._database, self.bring_in(file, name, replace=replace, keep=keep).name)

    def bring_in(
        self, file: Readable, name: str | None = None, *, replace: bool = False, keep: bool = False
    ) -> Arrival:
        """Bring in an export that verifies, under its own name or another, and say what changed.

        If the same game has that name, the file is joined to it. A real clash raises `Clash`,
        unless `replace` lets the file win or `keep` the game that is here.
        """
        from arcani.referee.campaigns.moving.arriving import arrive
        from arcani.referee.campaigns.moving.returning import Merge, is_same_game
        from arcani.referee.campaigns.record.proof import checked_export

        clashes = Clashes(replace=replace, keep=keep)
        with TemporaryBuffer() as scratch:
            export = checked_export(file, scratch)
            name, notes = name or export.name, [] if export.whole else [_NOT_WHOLE]
            with suppress(NotFound), writing(self._database, name, incidental=True) as game:
                if is_same_game(game, export):
                    return Arrival(game.row.name, Merge(game, export, clashes).join() + notes)
            with self._database.reading() as connection:
                original = campaigns.name_of(connection, export.uid)
            replay, uid = export.replay, new_uid() if original else export.uid
            start = next(replay.record())
            with _founding(
                self._database, name, replay.world.title, replay.seal, start, uid
            ) as game:
                return Arrival(game.row.name, arrive(game, export, clashes, original) + notes)


@contextmanager
def starting(
    database: Database, name: str, world: World, rules: Rules, secret: str, *, practice: bool
) -> Iterator[Game]:
    """Create a campaign in that world, and let the block give it its settings."""
    stored = dump_intrigue(rules)
    seal = Commitment(commitment_to(secret, stored), practice, secret)
    start = Start(stored, map_table(world.map))
    first = RecordEntry.following(seal.commitment, 1, start, Consequence(world=world))
    with _founding(database, name, world.title, seal, PackedEntry.of(first), new_uid()) as game:
        for kingdom in world.kingdoms:
            game.add_seat(SeatRow(kingdom))
        yield game
        open_tables(game)


@contextmanager
def _founding(
    database: Database, name: str, title: str, seal: Commitment, start: PackedEntry, uid: str
) -> Iterator[Game]:
    name = check_name(name, "A campaign's name")
    with database.writing() as connection:
        campaigns.create(connection, name, title, seal, start.digest, uid)
        game = Game(connection, name, lock=True)
        game.append(start)
        yield game
        sum_up(game)
