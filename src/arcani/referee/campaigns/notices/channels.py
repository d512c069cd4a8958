"""The addresses that one campaign's notices go to. Only the host may see or change them."""

from dataclasses import dataclass
from datetime import datetime

from arcani.errors import Conflict, NotFound, Refused
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import apprise_client, delivery
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store import notices
from arcani.store.database import Database

_MOST_CHANNELS = 200


@dataclass(frozen=True, slots=True)
class Channel:
    """An address and how sending to it goes. Only its service is shown: the rest is secret."""

    number: int
    kingdom: str | None
    """None for the whole group."""
    service: str
    waiting: int = 0
    sent: datetime | None = None
    trouble: str | None = None


class Channels:
    """Lists and changes one campaign's addresses. Get one from `Campaign.channels`."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def all(self) -> list[Channel]:
        with reading(self._database, self._campaign) as game:
            rows = notices.channels_of(game)
        return list(map(_describe, rows))

    def add(self, address: str, kingdom: str | None = None) -> Channel:
        """Add an Apprise address for one kingdom's player, or for the group.

        It takes over any notices that are queued for an unusable address of the same reader.
        """
        address = apprise_client.check_address(address)
        with writing(self._database, self._campaign) as game:
            kingdom = None if kingdom is None else game.kingdom(kingdom)
            ours = notices.channels_of(game)
            if len(ours) >= _MOST_CHANNELS:
                raise Refused(f"The limit is {_MOST_CHANNELS} addresses for a campaign.")
            for other in ours:
                if other.address == address:
                    raise Conflict(
                        f"That address is already number {other.id}, for "
                        f"{other.kingdom or 'the group'}. A kingdom's notices are for it alone."
                    )
            number = notices.add_channel(game, kingdom, address)
            held = [
                c.id for c in ours if c.kingdom == kingdom and apprise_client.why_held(c.address)
            ]
            waiting = notices.copy_waiting(game.connection, held, number)
            return Channel(number, kingdom, apprise_client.service_of(address), waiting)

    def remove(self, number: int) -> None:
        with writing(self._database, self._campaign) as game:
            address = _address(game, number)
            notices.remove_channel(game.connection, number)
        apprise_client.forget(address)

    def test(self, number: int) -> str | None:
        """Send a trial notice now, and return what went wrong. Success ends the wait to retry."""
        with reading(self._database, self._campaign) as game:
            address = _address(game, number)
            trial = Notice.of(game, "a trial", "Notices from Arcani will arrive here.")
        trouble = apprise_client.send(address, trial)
        with self._database.writing() as connection:
            delivery.record_attempt(connection, number, trouble)
        return trouble


def _describe(row: notices.ChannelRow) -> Channel:
    """Describe a stored channel without giving away its address."""
    service, trouble = (
        apprise_client.service_of(row.address),
        apprise_client.why_held(row.address) or row.trouble,
    )
    return Channel(row.id, row.kingdom, service, row.waiting, row.sent, trouble)


def _address(game: Game, number: int) -> str:
    addresses = {row.id: row.address for row in notices.channels_of(game)}
    if number not in addresses:
        raise NotFound(f"{game.row.name} has no address number {number}.")
    return addresses[number]
