"""Write the schema of every API route, the private ones too, for the scripts' types.

python -m scripts.schema FILE
"""

import json
import sys
from copy import copy
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute

from arcani.web import sharing
from arcani.web.features import find_features
from arcani.web.refusals import Refusal


def whole_schema() -> dict[str, Any]:
    features = find_features() | find_features("pocket")
    routers = [sharing.router, *(r for feature in features.values() for r in feature.routers)]
    routes = [
        _published(route)
        for router in routers
        for route in router.routes
        if isinstance(route, APIRoute) and route.path.startswith("/api/")
    ]
    app = FastAPI(responses={422: {"model": Refusal}})
    app.include_router(APIRouter(routes=[*routes]))
    schema = app.openapi()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            operation["operationId"] = f"{method.upper()} {path}"  # as `api()` names a route
    # A key with a default is typed as always there. That holds for answers, but not for a `Body`.
    for model in schema["components"]["schemas"].values():
        if model.get("additionalProperties") is False:
            for key in model["properties"].values():
                key.pop("default", None)
    return schema


def _published(route: APIRoute) -> APIRoute:
    public = copy(route)
    public.include_in_schema = True
    return public


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(whole_schema()), "utf-8")
