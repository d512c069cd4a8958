"""Raids: starting one from a roster, playing it, and a kingdom's mission."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.pages import page_router
from arcani.web.raids import invitations, missions, playing, starting

_PAGES = {
    "/raid": "raids/raid.html",
    "/raid/invitation": "raids/invitation.html",
    "/raids": "raids/raids.html",
}

feature = Feature(
    [playing.router, starting.router, invitations.router, missions.router, page_router(_PAGES)],
    uploads=dict.fromkeys([starting.RAIDS, starting.OWN_SITE, starting.ODDS], limits.FILE_BYTES),
)
