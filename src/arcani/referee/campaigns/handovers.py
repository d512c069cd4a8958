"""A seat changes hands, inside the campaign's transaction.

Letters and orders already given belong to the kingdom, so they stand unless the host drops the
orders. Notes, mutes, notice addresses, the name and the link belong to the player.
"""

from dataclasses import replace

from arcani.referee.bridge import ties
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.post import inboxes
from arcani.referee.campaigns.season.looks import freeze_shields
from arcani.store import links, notices
from arcani.store.campaigns import SeatRow
from arcani.store.entries import Handover, Holder
from arcani.store.links import Grant, Role
from arcani.store.seasons import save_season, season_of


def grant_for(game: Game, kingdom: str) -> Grant:
    """Return what the link of a seat gives access to."""
    return Grant(Role.SEAT, game.row.name, kingdom)


def linked(game: Game) -> list[str]:
    """Return the kingdoms that have a working link."""
    return [grant.holder for grant in links.issued(game.connection, Role.SEAT, game.row.name)]


def unclaimed(game: Game) -> set[str]:
    """Return the seats with no link, no player's name and no bot of the host's choosing.

    A seat stays claimed if its link is revoked.
    """
    taken = {*linked(game), *season_of(game).players}
    return {
        kingdom
        for kingdom, seat in game.seats.items()
        if kingdom not in taken and (not seat.bot or absence.stands_in(game, kingdom))
    }


def invitation_is_out(game: Game) -> bool:
    """Whether the campaign has an invitation that works."""
    return bool(links.issued(game.connection, Role.INVITATION, game.row.name))


def to_bot(game: Game, kingdom: str, bot: str) -> None:
    """Give a seat to a bot. The notes are kept, since the player may come back."""
    seat = game.seats[kingdom]
    if not seat.bot or absence.stands_in(game, kingdom):
        news = _in_play(game, kingdom)
        links.revoke(game.connection, grant_for(game, kingdom))
        _stop_notices(game, kingdom)
        _forget_name(game, kingdom)
        _reopen(game, kingdom, bot=bot, orders=seat.orders or None)  # or the bot would rest
        if news:
            _tell(game, kingdom, "bot")
    game.change_seat(kingdom, bot=bot)
    absence.clear_absence(game, kingdom)


def to_person(game: Game, kingdom: str) -> None:
    """Take a seat back from a bot, for whoever has or gets the link."""
    absence.welcome_back(game, kingdom)
    if game.seats[kingdom].bot:
        news = _in_play(game, kingdom)
        _reopen(game, kingdom, bot=None)
        if news:
            _tell(game, kingdom, "person")
    absence.clear_absence(game, kingdom)


def to_newcomer(game: Game, kingdom: str) -> None:
    """Clear a seat for a new player, and tell the others."""
    news = not game.seats[kingdom].bot or _in_play(game, kingdom)
    clear_player(game, kingdom)
    _reopen(game, kingdom, bot=None)
    if news:
        _tell(game, kingdom, "newcomer")


def clear_player(game: Game, kingdom: str) -> None:
    """Remove what belongs to a seat's player, but for the link. No older file brings it back."""
    game.note_change(f"holder {kingdom}")
    game.change_seat(kingdom, notes="")
    _stop_notices(game, kingdom)
    _forget_name(game, kingdom)
    inboxes.unmute_all(game, kingdom)
    absence.clear_absence(game, kingdom)


def match_seats(game: Game) -> None:
    """Seat each kingdom that has joined, and remove all trace of any whose joining was undone."""
    kingdoms = game.state().world.kingdoms
    for kingdom in sorted(game.seats.keys() - kingdoms.keys()):
        clear_player(game, kingdom)
        ties.give_rosters(game, kingdom, [])
        links.revoke(game.connection, grant_for(game, kingdom))
        game.remove_seat(kingdom)
    for kingdom in sorted(kingdoms.keys() - game.seats.keys()):
        freeze_shields(game)
        game.add_seat(SeatRow(kingdom))


def drop_orders(game: Game, kingdom: str) -> None:
    _reopen(game, kingdom, orders=None)


def _in_play(game: Game, kingdom: str) -> bool:
    """Whether a change of this seat is news, or the host is only setting the game up.

    Whether anyone has saved orders is a secret, so it must not count. Once a change of this seat
    has been told, so is the next, or the gazette would name the wrong player.
    """
    if game.turn > 1 or any(seat.ready for seat in game.seats.values()):
        return True
    return kingdom in linked(game) or any(act.kingdom == kingdom for act in game.acts(Handover))


def _reopen(game: Game, kingdom: str, **changes: object) -> None:
    revision = game.seats[kingdom].revision + 1
    game.change_seat(kingdom, ready=False, revision=revision, **changes)


def _stop_notices(game: Game, kingdom: str) -> None:
    for channel in notices.channels_of(game):
        if channel.kingdom == kingdom:
            notices.remove_channel(game.connection, channel.id)


def _forget_name(game: Game, kingdom: str) -> None:
    season = season_of(game)
    if kingdom in season.players:
        others = {k: player for k, player in season.players.items() if k != kingdom}
        save_season(game, replace(season, players=others))


def _tell(game: Game, kingdom: str, to: Holder) -> None:
    events = game.record(Handover(kingdom, to))
    outbox.announce(game, f"{kingdom} has changed hands", events)
