"""Something to try at once: a game against the computer, and the sample roster."""

import secrets
from itertools import count

from arcani.formats.scenario import bundled_scenarios
from arcani.names import fold
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.database import Database

_KINGDOMS = 4
_PLAYER = "Franks"
_ROSTER = "Practice patrol"


def practice_game(database: Database) -> str:
    """A new link to the practice game that is under way, or to a new one."""
    campaigns = Campaigns(database)
    taken = set(map(fold, campaigns.names()))
    for number in count(1):
        name = f"Practice {number}"
        campaign = (
            campaigns.open(name) if fold(name) in taken else _begin(campaigns, name, number == 1)
        )
        if _is_for_one(campaign):
            break
    return Seating(database, campaign).issue(_PLAYER)


def practice_roster(database: Database) -> str:
    """A new link to the sample roster, as it was left."""
    rosters = Rosters(database)
    roster = rosters.open(_ROSTER) if _ROSTER in rosters else sample_roster(database, _ROSTER)
    return roster.issue_link()


def _begin(campaigns: Campaigns, name: str, first: bool) -> Campaign:
    """The first is a duel with targets in sight at once. Later ones are in new, wider worlds."""
    seed = secrets.token_hex(4)
    if first:
        campaign = campaigns.new(name, bundled_scenarios()["two-kings"], seed=seed)
    else:
        campaign = campaigns.new(name, kingdoms=_KINGDOMS, seed=seed)
    campaign.set_bot(kingdom for kingdom in campaign.status().kingdoms if kingdom != _PLAYER)
    campaign.resolve_when_ready()
    return campaign


def _is_for_one(campaign: Campaign) -> bool:
    """A club's own game may have the same name, and its links must be left alone."""
    status = campaign.status()
    people = set(status.kingdoms) - set(status.bots) - set(status.out)
    return status.practice and not status.outcome and people == {_PLAYER}
