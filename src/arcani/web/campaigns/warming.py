"""After a restart every open page asks at once, so have their answers ready."""

import time
from contextlib import suppress

from arcani.errors import Failure, Refused
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seat import Seat
from arcani.referee.links import Links
from arcani.store.database import Database
from arcani.store.links import Role
from arcani.web.campaigns.boards import ground_of
from arcani.web.campaigns.orders import stamp_of

_MOST_SECONDS = 10


def warm_up(database: Database) -> None:
    give_up = time.monotonic() + _MOST_SECONDS
    for name in Campaigns(database).names():
        with suppress(Failure, Refused):  # whoever opens that campaign is told what is wrong
            for link in Links(database).issued(Role.SEAT, name):
                view = Seat(database, name, link.kingdom).view()
                if view.outcome or time.monotonic() > give_up:
                    break
                stamp_of(view)
                ground_of(view.map)
        if time.monotonic() > give_up:
            return
