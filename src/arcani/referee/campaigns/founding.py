"""The campaigns of one database: making, finding, importing and deleting them."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sa

from arcani.analysis.bots import BUILT_IN
from arcani.errors import Conflict, Refused
from arcani.formats.scenario import read_scenario
from arcani.formats.scenario.land import dump_map
from arcani.formats.source import Readable
from arcani.hexes import HexMap
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import Place
from arcani.intrigue.worlds import generate_world
from arcani.names import check_name, fold, quote
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.deadlines import timer
from arcani.referee.campaigns.deadlines.travel import load_timer
from arcani.referee.campaigns.game import Game, SeatRow, reading, writing
from arcani.referee.campaigns.record.entries import RecordEntry, commitment_to, digest_of
from arcani.referee.campaigns.record.exports import start_body
from arcani.referee.campaigns.record.proof import checked_export
from arcani.referee.campaigns.record.reports import Seal
from arcani.rulebook.intrigue_rules import dump_rules, intrigue_rules
from arcani.store import links
from arcani.store.campaigns import campaigns
from arcani.store.database import Database
from arcani.store.worlds import dump_world

_SECRET_BYTES = 32


class Campaigns:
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
    ) -> Campaign:
        """Start from a scenario, or generate a world for so many kingdoms, on `land` if given.

        The same `seed` gives the same game, which makes it a practice game.
        """
        rules = rules or intrigue_rules()
        secret = secrets.token_hex(_SECRET_BYTES) if seed is None else digest_of(["seed", seed])
        if scenario is not None and kingdoms is None and land is None:
            world = read_scenario(scenario, rules)
        elif scenario is None and kingdoms is not None:
            world_seed = digest_of(["world", secret])
            world = generate_world(kingdoms, rules, world_seed, land=land, places=places)
        else:
            raise Refused("Give either a scenario, or a number of kingdoms and perhaps a map.")
        world = replace(world, table_battles=table_battles or world.table_battles)
        stored = dump_rules(rules)
        seal = Seal(commitment_to(secret, stored), seed is not None, secret)
        start = start_body(stored, dump_map(world.map), dump_world(world))
        with self._founding(name, seal, RecordEntry.following(seal.commitment, start)) as game:
            for kingdom in world.kingdoms:
                game.add_seat(SeatRow(kingdom))
        return Campaign(self._database, game.row.name)

    def open(self, name: str) -> Campaign:
        with reading(self._database, name) as game:
            return Campaign(self._database, game.row.name)

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return sorted(connection.scalars(sa.select(campaigns.c.name)), key=fold)

    def delete(self, name: str) -> None:
        with writing(self._database, name) as game:
            links.revoke_all(game.connection, links.Role.SEAT, game.row.name)
            game.connection.execute(campaigns.delete().filter_by(id=game.row.id))

    def import_(self, file: Readable, name: str | None = None) -> Campaign:
        """Bring in an export that verifies, under its own name or another.

        A file must not choose code to run, so the good bot stands in for any of a user's own.
        """
        export, world = checked_export(file)
        start, *later = export.entries
        seal = Seal(export.commitment, export.practice, export.secret)
        with self._founding(name or export.name, seal, start) as game:
            for entry in later:
                game.append(entry)
            desk = export.desk
            game.update(
                over=world.outcome is not None,
                claims=desk["battles"],
                when_ready=desk["when_ready"],
            )
            timer.keep(game, load_timer(desk.get("timer"), world.kingdoms).restarted())
            for kingdom, seat in desk["seats"].items():
                bot = seat["bot"] if seat["bot"] in (None, *BUILT_IN) else "good"
                game.add_seat(
                    SeatRow(kingdom, bot, seat["orders"], seat["ready"], 0, seat["notes"])
                )
        return Campaign(self._database, game.row.name)

    @contextmanager
    def _founding(self, name: str, seal: Seal, start: RecordEntry) -> Iterator[Game]:
        name = check_name(name, "A campaign's name")
        row = {"key": fold(name), "name": name, "title": start.body["world"]["name"]}
        row |= {"when_ready": False, "turn": 1, "over": False, "claims": {}, **seal._asdict()}
        row |= {"entries": 0, "origin": start.digest, "head": start.digest}
        with self._database.writing() as connection:
            try:
                connection.execute(campaigns.insert().values(row))
            except sa.exc.IntegrityError:
                taken = f"There is already a campaign called {quote(name)}. Choose another name."
                raise Conflict(taken) from None
            game = Game(connection, name, lock=True)
            game.append(start)
            yield game
