"""The part of the app that the server and the pocket edition share."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from starlette.types import Lifespan

from arcani.store.database import Database
from arcani.web.features import Feature
from arcani.web.refusals import DOCUMENTED, answer_errors


def app_with_routes(
    database: Database,
    features: Mapping[str, Feature],
    *more: APIRouter,
    lifespan: Lifespan[FastAPI] | None = None,
) -> FastAPI:
    """Build an app with the features' routes and the error handlers, but no middleware."""
    # Routes are tried in turn, and nearly every request is a campaign's.
    busiest_first = sorted(features, key=lambda name: name != "campaigns")
    routers = [*(router for name in busiest_first for router in features[name].routers), *more]
    app = FastAPI(
        lifespan=lifespan,
        docs_url=None,  # both viewers load scripts from another site
        redoc_url=None,
        redirect_slashes=False,  # behind a proxy the redirect would name the wrong host
    )
    # `include_router` would build every route a second time, which only the schema needs.
    app.router.routes.extend(route for router in routers for route in router.routes)
    app.openapi = cache(partial(_schema, routers))  # type: ignore[method-assign]
    app.state.database = database
    answer_errors(app)
    return app


def _schema(routers: Sequence[APIRouter]) -> dict[str, Any]:
    described = FastAPI(
        title="Arcani",
        summary="A referee for covert actions in wargames.",
        version=version("arcani"),
        responses=DOCUMENTED,
    )
    for router in routers:
        described.include_router(router)
    return described.openapi()
