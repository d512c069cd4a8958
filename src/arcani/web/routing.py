"""The features' routes and their refusals, as the server and the pocket edition both have them."""

from collections.abc import Mapping
from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import Lifespan

from arcani.store.database import Database
from arcani.web.features import Feature
from arcani.web.refusals import DOCUMENTED, answer_errors


def routed(
    database: Database, features: Mapping[str, Feature], lifespan: Lifespan[FastAPI] | None = None
) -> FastAPI:
    app = FastAPI(
        title="Arcani",
        summary="A referee for covert actions in wargames.",
        version=version("arcani"),
        lifespan=lifespan,
        responses=DOCUMENTED,
        docs_url=None,  # both viewers load scripts from another site
        redoc_url=None,
        redirect_slashes=False,  # behind a proxy the redirect would name the wrong host
    )
    app.state.database = database
    answer_errors(app)
    # Routes are tried in turn, and nearly every request is a campaign's.
    for name in sorted(features, key=lambda name: name != "campaigns"):
        for router in features[name].routers:
            app.include_router(router)
    return app
