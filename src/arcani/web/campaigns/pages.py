"""The pages themselves. Each is the same for everyone, and fills itself in from the API."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from arcani import limits
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.themes import bundled_themes
from arcani.text.editions import EDITION_SUMMARIES
from arcani.web.features import WEB
from arcani.web.pages import page

router = APIRouter(include_in_schema=False)


def _scripts(folder: str) -> list[str]:
    """List a folder's scripts to preload, so that a browser need not find them one by one."""
    return [f"/{folder}/{script.name}" for script in sorted((WEB / folder).glob("*.js"))]


def _serving(template: str, **context: Any) -> Callable[[], Awaitable[HTMLResponse]]:
    async def serve() -> HTMLResponse:
        return page(f"campaigns/{template}", **context)

    return serve


OF_A_MAP = [
    f"/static/{name}.js"
    for name in ("api", "dom", "kept", "link", "outbox", "site", "ui", "wording")
]
OF_A_MAP += _scripts("campaigns/static/map")
_OF_A_SEAT = OF_A_MAP + _scripts("campaigns/static/play") + _scripts("campaigns/static/post")
_OF_A_SEAT += ["/season/static/player.js", "/static/retry.js"]
_PAGES = {
    "/play": _serving("play.html", modules=_OF_A_SEAT, limits=limits),
    "/host": _serving("host.html"),
    "/host/new": _serving(
        "new.html",
        limits=limits,
        bundled=list(bundled_scenarios()),
        themes=bundled_themes(),
        editions=EDITION_SUMMARIES,
    ),
    "/host/campaign": _serving("campaign.html"),
    "/host/letters": _serving("letters.html", limits=limits),
    "/host/desk": _serving("desk.html", limits=limits),
    "/host/secrets": _serving("secrets.html", modules=OF_A_MAP),
}
for _path, _serve in _PAGES.items():
    router.add_api_route(_path, _serve, methods=["GET", "HEAD"])
