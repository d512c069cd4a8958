"""Something to try at once: a game against the computer, and the sample roster.

The database holds only the hash of a link. So that a restart can give the same practice links
again, they are kept in a file beside it, which only its owner can read and no backup includes.
"""

import re
import secrets
from collections.abc import Callable
from itertools import count
from pathlib import Path

from arcani.errors import Conflict
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.saving import save
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.toml import read_toml
from arcani.names import fold
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.campaigns.status import Status
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Roster, Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store import engines
from arcani.store.database import Database
from arcani.store.links import Grant, Role

FIRST_SCENARIO = "first-steps"
MOST_GAMES = 100
"""A player's link can start games until the server has this many."""

_KINGDOMS = 4
_PLAYER = "Franks"
_ROSTER = "Practice patrol"


def practice_game(database: Database) -> str:
    """Return the link to the practice game that is under way, starting one if there is none."""
    return _seat_link(database, practice_seat(database).subject)


def practice_seat(database: Database) -> Grant:
    """Return the player's seat in the practice game under way, starting one if there is none."""
    games = _practice_games(database)
    kingdoms, bot = (_KINGDOMS, "good") if games else (None, "easy")
    name = _under_way(games) or _start_game(database, kingdoms, bot)
    return Grant(Role.SEAT, name, _PLAYER)


def play_again(database: Database, after: str, kingdoms: int | None, bot: str) -> str:
    """Start the practice game that follows the finished one named `after`, and return its link.

    It is in a new world, or without `kingdoms` in the first scenario. If just such a game is still
    on its first turn its link is returned, so asking twice makes one game.
    """
    games = _practice_games(database)
    if not any(game.name == after and game.outcome for game in games):
        raise Conflict("Another game can be started only at the end of a practice game.")
    saved = _saved_links(database)
    for game in games:
        # A link that is not saved is one that the host has given to someone else.
        link = saved.get(Grant(Role.SEAT, game.name, _PLAYER))
        if link and _is_fresh(game, kingdoms, bot):
            return link
    if len(games) >= MOST_GAMES:
        raise Conflict(f"The limit is {MOST_GAMES} practice games. The host can delete old ones.")
    return _seat_link(database, _start_game(database, kingdoms, bot))


def play_out(campaign: Campaign) -> None:
    """Once the player has fallen, let the bots finish the game, so that it can be replayed."""
    status = campaign.status()
    if not is_solo_practice(status) or _PLAYER not in status.out:
        raise Conflict("Only a practice game whose player has fallen plays itself out.")
    if campaign.world().terms is None:
        raise Conflict("Only the host can end this game.")
    while not status.outcome:
        campaign.resolve(status.turn, dice_for_battles=True)
        status = campaign.status()


def is_solo_practice(status: Status) -> bool:
    """Whether this is a practice game that Arcani made, and not a club's game of the same name."""
    people = set(status.kingdoms) - set(status.bots)
    numbered = bool(re.fullmatch(r"Practice \d+", status.name))
    return status.practice and people == {_PLAYER} and numbered


def practice_roster(database: Database) -> str:
    """Return the link to the sample roster, creating the roster if need be."""
    roster = practice_patrol(database)
    return _link(database, Grant(Role.ROSTER, roster.name), roster.issue_link)


def practice_patrol(database: Database) -> Roster:
    """Open the sample roster, creating it if need be."""
    rosters = Rosters(database)
    return rosters.open(_ROSTER) if _ROSTER in rosters else sample_roster(database, _ROSTER)


def _practice_games(database: Database) -> list[Status]:
    return list(filter(is_solo_practice, Campaigns(database).statuses()))


def _under_way(games: list[Status]) -> str | None:
    """Return the name of the unfinished game with the highest number, if any."""
    names = (game.name for game in games if not game.outcome)
    return max(names, key=lambda name: int(name.split()[-1]), default=None)


def _is_fresh(game: Status, kingdoms: int | None, bot: str) -> bool:
    """Whether a game is on its first turn, and of that size against that bot."""
    if game.turn > 1 or game.outcome or set(game.bots.values()) != {bot}:
        return False
    first = read_toml(bundled_scenarios()[FIRST_SCENARIO]).data["name"]
    return kingdoms == (None if game.title == first else len(game.kingdoms))


def _start_game(database: Database, kingdoms: int | None, bot: str) -> str:
    """Start a practice game against bots, and return its name."""
    campaigns = Campaigns(database)
    taken = set(map(fold, campaigns.names()))
    names = (f"Practice {number}" for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    scenario = None if kingdoms else bundled_scenarios()[FIRST_SCENARIO]
    rules, seed = intrigue_rules(), secrets.token_hex(4)
    campaign = campaigns.new(name, scenario, kingdoms=kingdoms, rules=rules, seed=seed)
    campaign.set_bot((one for one in campaign.status().kingdoms if one != _PLAYER), bot)
    campaign.resolve_when_ready()
    return name


def _seat_link(database: Database, name: str) -> str:
    seating = Seating(database, Campaign(database, name))
    return _link(database, Grant(Role.SEAT, name, _PLAYER), lambda: seating.issue(_PLAYER))


def _link(database: Database, grant: Grant, issue: Callable[[], str]) -> str:
    """Return the saved link for a grant, or issue one and save it."""
    kept = _saved_links(database)
    if grant not in kept:
        kept[grant] = issue()
        save(
            _links_file(database),
            "".join(f"{link}\n" for link in kept.values()).encode(),
            private=True,
        )
    return kept[grant]


def _saved_links(database: Database) -> dict[Grant, str]:
    """Read the saved practice links that still work."""
    file, links = _links_file(database), Links(database)
    kept = file.read_text("utf-8", "replace").split() if file.exists() else []
    return {grant: link for link in kept if (grant := links.look_up(link.partition("#")[2]))}


def _links_file(database: Database) -> Path:
    beside = database.file or engines.data_folder() / (database.url.database or "arcani")
    return beside.with_name(f"{beside.name}.practice-links")
