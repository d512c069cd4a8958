"""Issue and revoke a campaign's links: for its seats, its spectators and its invitation."""

from collections.abc import Iterable
from itertools import product

from arcani.chance.proofs import digest_of
from arcani.referee.campaigns import handovers
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.transactions import reading, writing
from arcani.referee.links import link_to
from arcani.store import links
from arcani.store.database import Database
from arcani.store.links import Grant, Role

_TOKEN_LENGTH = 40


class Seating:
    """The links of one campaign.

    A link that is issued under a `key`, which the caller keeps secret, can be read again with that
    key. So a page that loses the response does not lose the link, and the database still holds no
    token.
    """

    def __init__(self, database: Database, campaign: Campaign) -> None:
        self._database = database
        self._name = campaign.name

    def linked(self) -> list[str]:
        """Return the kingdoms that have a link."""
        with reading(self._database, self._name) as game:
            return handovers.linked(game)

    def issue(
        self,
        kingdom: str,
        *,
        newcomer: bool = False,
        drop_orders: bool = False,
        key: str | None = None,
        turn: int | None = None,
    ) -> str:
        """Return a new link to a seat, such as `/play#…`. The old one is revoked, and a bot leaves.

        A `newcomer` gets neither the last player's notes nor the notice addresses.
        """
        with writing(self._database, self._name) as game:
            kingdom = game.kingdom(kingdom)
            if newcomer or drop_orders or not game.row.over:  # a lost link is replaced even then
                game.check_turn(turn)
            if newcomer:
                handovers.to_newcomer(game, kingdom)
            elif game.seats[kingdom].bot and not game.row.over:
                handovers.to_person(game, kingdom)
            if drop_orders:
                handovers.drop_orders(game, kingdom)
            return issue_link(game, kingdom, key)

    def issue_missing(self, kingdoms: Iterable[str], key: str) -> None:
        """Issue a link for each of these kingdoms that has neither a link nor a bot."""
        with writing(self._database, self._name) as game:
            for kingdom in set(map(game.kingdom, kingdoms)) - set(handovers.linked(game)):
                if not game.seats[kingdom].bot:
                    issue_link(game, kingdom, key)

    def issued_under(self, keys: Iterable[str]) -> dict[str, str]:
        """Return, by kingdom, the links that were issued under these keys and still work."""
        with reading(self._database, self._name) as game:
            made = product(handovers.linked(game), keys)
            return {
                kingdom: link for kingdom, key in made if (link := link_under(game, kingdom, key))
            }

    def share(self, role: Role, key: str | None = None) -> str:
        """Return a new spectators' link or invitation, and revoke the previous one."""
        with writing(self._database, self._name) as game:
            token = None if key is None else _token(game, f"/{role}", key)
            return link_to(role, links.issue(game.connection, Grant(role, game.row.name), token))

    def unshare(self, role: Role) -> None:
        """Revoke the spectators' link or the invitation."""
        with writing(self._database, self._name) as game:
            links.revoke_all(game.connection, role, game.row.name)

    def revoke(self, kingdom: str, *, drop_orders: bool = False) -> None:
        """Revoke a seat's link, and with `drop_orders` cancel its orders too."""
        with writing(self._database, self._name) as game:
            if drop_orders:
                handovers.drop_orders(game, game.kingdom(kingdom))
            links.revoke(game.connection, handovers.grant_for(game, game.kingdom(kingdom)))


def issue_link(game: Game, kingdom: str, key: str | None) -> str:
    """Return a new link to a seat. With a `key`, `link_under` can find it again."""
    token = None if key is None else _token(game, kingdom, key)
    grant = handovers.grant_for(game, kingdom)
    return link_to(Role.SEAT, links.issue(game.connection, grant, token))


def link_under(game: Game, kingdom: str, key: str) -> str | None:
    """Return the seat's link that was issued under this key, if it still works."""
    token = _token(game, kingdom, key)
    return link_to(Role.SEAT, token) if links.in_use(game.connection, token) else None


def _token(game: Game, kingdom: str, key: str) -> str:
    """Derive a link's token from the campaign's secret and the caller's key."""
    return digest_of(["link", game.row.secret, game.row.name, kingdom, key])[:_TOKEN_LENGTH]
