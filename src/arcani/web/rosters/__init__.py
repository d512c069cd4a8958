"""Skirmish at the table: a roster's own page, its opponent's, its paper, and the host's list."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.pages import page_router
from arcani.web.rosters import changing, hosting, reading, travel

_PAGES = {
    "/roster": "rosters/roster.html",
    "/roster/print": "rosters/paper.html",
    "/opponent": "rosters/opponent.html",
    "/host/rosters": "rosters/host.html",
}

feature = Feature(
    [hosting.router, reading.router, changing.router, travel.router, page_router(_PAGES)],
    uploads=dict.fromkeys(
        ["/api/rosters", "/api/rosters/mine/import", travel.OWN, travel.HOSTS], limits.FILE_BYTES
    ),
)
