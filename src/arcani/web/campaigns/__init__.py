"""Intrigue in the browser: the player's map, the host's pages, and the API behind both."""

from arcani import limits
from arcani.web.campaigns import (
    amending,
    founding,
    full_map,
    handovers,
    hosting,
    learning,
    letters,
    notes,
    offering,
    orders,
    pages,
    reports,
    table_battles,
    umpiring,
    unveiling,
)
from arcani.web.campaigns.holders import HOSTED
from arcani.web.features import Feature

_MODULES = (
    orders,
    offering,
    reports,
    pages,
    learning,
    letters,
    notes,
    table_battles,
    founding,
    hosting,
    unveiling,
    umpiring,
    amending,
    full_map,
    handovers,
)

feature = Feature(
    [*(module.router for module in _MODULES), letters.host_router],
    uploads={
        HOSTED: 5 * limits.FILE_BYTES,
        amending.FILES: 2 * limits.FILE_BYTES,
        founding.MAPS: limits.FILE_BYTES,
        founding.IMPORTS: limits.EXPORT_BYTES,
    },
)
