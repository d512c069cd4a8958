"""Every route of every feature, so that a new one is tested without being listed."""

import re
from typing import NamedTuple

from fastapi.security import HTTPBearer

from arcani.web import sharing
from arcani.web.features import find_features


class Route(NamedTuple):
    method: str
    path: str
    needs_link: bool
    query: set[str]

    def __str__(self):
        return f"{self.method} {self.path}"

    def filled(self, **names):
        """The path, with 1 for any parameter that is not named."""
        return re.sub(r"\{(\w+)[^}]*\}", lambda found: names.get(found[1], "1"), self.path)


def _asks_for_a_grant(dependant):
    own = isinstance(dependant.call, HTTPBearer)
    return own or any(map(_asks_for_a_grant, dependant.dependencies))


_ROUTERS = [sharing.router, *(r for feature in find_features().values() for r in feature.routers)]
ROUTES = [
    Route(
        method,
        route.path,
        _asks_for_a_grant(route.dependant),
        {field.name for field in route.dependant.query_params},
    )
    for router in _ROUTERS
    for route in router.routes
    for method in sorted(route.methods - {"HEAD"})
]
