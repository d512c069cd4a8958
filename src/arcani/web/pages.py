"""Rendering templates. `rosters/card.html` is `card.html` in that feature's `templates` folder."""

import sys
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import jinja2
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from arcani.web.features import WEB, feature_names

_OF_FEATURES = {name: jinja2.FileSystemLoader(WEB / name / "templates") for name in feature_names()}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.ChoiceLoader(
        [jinja2.FileSystemLoader(WEB / "templates"), jinja2.PrefixLoader(_OF_FEATURES)]
    ),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["pocket"] = sys.platform == "emscripten"


def page(template: str, /, *, status_code: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(template).render(context), status_code)


def page_router(templates: Mapping[str, str], **context: Any) -> APIRouter:
    """Serve a template at each path. These pages are alike for all, and filled in by scripts."""

    def serving(template: str) -> Callable[[], Awaitable[HTMLResponse]]:
        async def serve() -> HTMLResponse:
            return page(template, **context)

        return serve

    router = APIRouter(include_in_schema=False)
    for path, template in templates.items():
        router.add_api_route(path, serving(template), methods=["GET", "HEAD"])
    return router
