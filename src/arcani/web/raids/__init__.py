"""Raids: starting one from a roster, playing it, and a kingdom's mission."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.raids import invitations, missions, pages, playing, starting

feature = Feature(
    [playing.router, starting.router, invitations.router, missions.router, pages.router],
    uploads=dict.fromkeys([starting.RAIDS, starting.OWN_SITE, starting.ODDS], limits.FILE_BYTES),
)
