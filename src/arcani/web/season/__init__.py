"""A club's season: spectators, the invitation, shields, latecomers and the chronicle."""

from arcani.web.features import Feature
from arcani.web.season import hosting, joining, looks, watching

feature = Feature([hosting.router, joining.router, looks.router, watching.router])
