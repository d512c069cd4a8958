"""Every JSON answer has a declared type, so that the scripts' generated types check every key."""

from typing import Any

import pytest
from pydantic import BaseModel, TypeAdapter

from scripts.schema import whole_schema
from tests.web.routes import ROUTES

SCHEMA = whole_schema()
OPERATIONS = {op["operationId"]: op for path in SCHEMA["paths"].values() for op in path.values()}
# A referee's edit is given back as he wrote it, and no script reads it.
AS_WRITTEN = "GET /api/campaigns/seat/chronicle .Chronicle.turns.TurnTold.edits.JsonValue"


def open_parts(schema, models, where=""):
    """The places in a schema where any value would do."""
    if schema is False:
        return
    if schema is True or not schema.keys() & {"$ref", "type", "anyOf", "oneOf", "enum", "const"}:
        yield where
    elif "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name not in where.split("."):
            yield from open_parts(models[name], models, f"{where}.{name}")
    else:
        for key, part in schema.get("properties", {}).items():
            yield from open_parts(part, models, f"{where}.{key}")
        parts = [part for key in ("anyOf", "oneOf", "prefixItems") for part in schema.get(key, [])]
        parts += [schema[key] for key in ("items", "additionalProperties") if key in schema]
        for part in parts:
            yield from open_parts(part, models, where)


def test_every_json_answer_is_declared_down_to_its_last_key():
    undeclared = [
        f"{route} {part}"
        for route, operation in OPERATIONS.items()
        for response in operation["responses"].values()
        if (answer := response.get("content", {}).get("application/json"))
        for part in open_parts(answer.get("schema", {}), SCHEMA["components"]["schemas"])
    ]
    assert undeclared == [AS_WRITTEN]


class Loose(BaseModel):
    facts: list[dict[str, Any]] | None


@pytest.mark.parametrize("kind", [Any, dict, list, dict[str, Any], tuple[int, Any], list[Loose]])
def test_an_open_type_is_found(kind):
    schema = TypeAdapter(kind).json_schema()
    assert list(open_parts(schema, schema.get("$defs", {})))


def test_private_routes_are_typed_but_not_published(client):
    served = {route for route in OPERATIONS if " /api/pocket" not in route}
    assert served == {str(route) for route in ROUTES if route.path.startswith("/api/")}
    assert client.get("/api/pocket").status_code == 404
    assert "GET /api/campaigns/seat/board" in OPERATIONS
    assert "/api/campaigns/seat/board" not in client.get("/openapi.json").json()["paths"]
