"""Skirmish at the table: a roster's own page, its opponent's, its paper, and the host's list."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.rosters import doing, hosting, looking, pages

feature = Feature(
    [hosting.router, looking.router, doing.router, pages.router],
    uploads=dict.fromkeys(["/api/rosters", "/api/rosters/mine/import"], limits.FILE_BYTES),
)
