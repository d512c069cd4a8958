"""The host's editors: of a scenario, of a running game, and of a raid's site."""

from arcani import limits
from arcani.web.editor import opening, running, scenarios, sites
from arcani.web.features import Feature

feature = Feature(
    [opening.router, scenarios.router, running.router, sites.router],
    uploads=dict.fromkeys(
        [f"{opening.EDITOR}/{{step}}", running.SCENARIO, running.PREVIEW], limits.FILE_BYTES
    ),
)
