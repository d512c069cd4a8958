"""The addresses that one campaign's notices go to. Only the host ever comes here."""

from dataclasses import asdict, dataclass
from datetime import datetime

import sqlalchemy as sa

from arcani.errors import Conflict, NotFound, Refused
from arcani.referee.campaigns.game import Game, reading, writing
from arcani.referee.campaigns.notices import courier, delivery
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.referee.campaigns.record.entries import Json
from arcani.store import clock
from arcani.store.database import Database
from arcani.store.deadlines import channels, notices

_MOST = 200


@dataclass(frozen=True, slots=True)
class Channel:
    """An address, told only by its service, and how sending to it goes."""

    number: int
    kingdom: str | None
    """None for the whole group."""
    service: str
    waiting: int = 0
    sent: datetime | None = None
    trouble: str | None = None

    def as_json(self) -> Json:
        return asdict(self) | {"sent": clock.written(self.sent)}


class Channels:
    """Get one from `Campaign.channels`."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def all(self) -> list[Channel]:
        waiting = sa.select(sa.func.count()).where(notices.c.channel == channels.c.id)
        query = sa.select(channels, waiting.scalar_subquery().label("waiting"))
        with reading(self._database, self._campaign) as game:
            query = query.where(channels.c.campaign == game.row.id).order_by(channels.c.id)
            return [
                Channel(
                    c.id, c.kingdom, courier.service_of(c.address), c.waiting, c.sent, c.trouble
                )
                for c in game.connection.execute(query)
            ]

    def add(self, address: str, kingdom: str | None = None) -> Channel:
        """An Apprise address for one kingdom's player, or for the group."""
        address = courier.check_address(address)
        with writing(self._database, self._campaign) as game:
            kingdom = None if kingdom is None else game.kingdom(kingdom)
            ours = game.connection.execute(channels.select().filter_by(campaign=game.row.id)).all()
            if len(ours) >= _MOST:
                raise Refused(f"The limit is {_MOST} addresses for a campaign.")
            for other in ours:
                if other.address == address:
                    raise Conflict(
                        f"That address is already number {other.id}, for "
                        f"{other.kingdom or 'the group'}. A kingdom's notices are for it alone."
                    )
            row = {"campaign": game.row.id, "kingdom": kingdom, "address": address}
            added = channels.insert().values(row).returning(channels.c.id)
            number = game.connection.execute(added).scalar_one()
            return Channel(number, kingdom, courier.service_of(address))

    def remove(self, number: int) -> None:
        with writing(self._database, self._campaign) as game:
            _address(game, number)
            game.connection.execute(channels.delete().filter_by(id=number))

    def test(self, number: int) -> str | None:
        """Send a trial now, and say what went wrong. If nothing did, whatever waits goes next."""
        with reading(self._database, self._campaign) as game:
            address = _address(game, number)
            trial = Notice.of(game, "a trial", "Notices from Arcani will arrive here.")
        trouble = courier.send(address, trial)
        with self._database.writing() as connection:
            delivery.note(connection, number, trouble)
        return trouble


def _address(game: Game, number: int) -> str:
    ours = sa.select(channels.c.id, channels.c.address).filter_by(campaign=game.row.id)
    addresses = {row.id: str(row.address) for row in game.connection.execute(ours)}
    if number not in addresses:
        raise NotFound(f"{game.row.name} has no address number {number}.")
    return addresses[number]
