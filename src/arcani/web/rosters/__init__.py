"""Skirmish at the table: a roster's own page, its opponent's, its paper, and the host's list."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.rosters import doing, hosting, looking, pages, travel

feature = Feature(
    [hosting.router, looking.router, doing.router, travel.router, pages.router],
    uploads=dict.fromkeys(
        ["/api/rosters", "/api/rosters/mine/import", travel.OWN, travel.HOSTS], limits.FILE_BYTES
    ),
)
