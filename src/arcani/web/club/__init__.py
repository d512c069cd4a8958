"""Club night: the host's tables and rosters, and each player's briefing."""

from arcani.web.club import hosting, playing
from arcani.web.features import Feature

feature = Feature([hosting.router, playing.router])
