"""Turning errors into responses of one shape: JSON from the API, and a page for a browser."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY

from arcani import limits
from arcani.errors import Clash, Conflict, Failure, NotFound, Problem, Refused, Unclear
from arcani.store.repeats import AlreadyMade
from arcani.web.encodings import UnknownEncoding
from arcani.web.invalid_fields import InvalidField
from arcani.web.pages import page
from arcani.workers import Busy

OWN_ANSWER = {"Arcani-Answer": "true"}
"""The header by which a page tells Arcani's answers from those of a proxy or tunnel."""

_log = logging.getLogger(__name__)
_MOST_FIELDS_NAMED = 20


class Fault(BaseModel):
    message: str
    source: str | None = Field(description="The file or field, where there is one.")
    line: int | None


class Refusal(BaseModel):
    """The request was not carried out, and nothing has changed."""

    error: str = Field(description="All the problems, in words for a person.")
    problems: list[Fault]


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": meaning}
    for status, meaning in {
        400: "The request could not be read.",
        401: "No link, or one that has been replaced.",
        403: "The link does not open this, or another site sent the request.",
        404: "Nothing goes by that name.",
        409: "Overtaken by events: a closed turn, or a change from another page.",
        413: "The request is too large.",
        422: "Bad input.",
        429: "Too many requests.",
        503: "The server cannot do its part just now.",
    }.items()
}


def refuse(
    request: Request,
    status: int,
    *problems: Problem,
    words: str = "",
    headers: Mapping[str, str] | None = None,
    more: Mapping[str, object] | None = None,
) -> Response:
    """Answer with the problems. A person reads `words`, by default each with its position."""
    words = words or "\n".join(map(str, problems))
    from_api = request.scope["path"].startswith("/api/")
    if not from_api and "text/html" in request.headers.get("accept", ""):
        title = HTTPStatus(status).phrase.capitalize()
        response: Response = page("error.html", status_code=status, title=title, words=words)
    else:
        body = {"error": words, "problems": [p._asdict() for p in problems], **(more or {})}
        response = Response(json.dumps(body), status, media_type="application/json")
    response.headers.update(headers or {})
    return response


def answer(request: Request, error: Exception) -> Response:
    """The response that an error calls for."""
    match error:
        case AlreadyMade():
            return Response(status_code=HTTPStatus.ALREADY_REPORTED)
        case Unclear():
            return refuse(request, 422, *error.problems, headers={"Arcani-Asks": error.field})
        case UnknownEncoding():
            return refuse(request, 422, *error.problems, more={"encodings": error.choice})
        case Refused():
            status = 409 if isinstance(error, Conflict) else 404 if type(error) is NotFound else 422
            headers = {"Arcani-Clash": "true"} if isinstance(error, Clash) else None
            return refuse(request, status, *error.problems, headers=headers)
        case RequestValidationError():
            fields = list(map(InvalidField.of, error.errors()[:_MOST_FIELDS_NAMED]))
            words = "\n".join(dict.fromkeys(field.message for field in fields))
            return refuse(request, 422, *(field.problem for field in fields), words=words)
        case HTTPException(status_code=413) if most := request.scope.get(MAX_BODY_SIZE_SCOPE_KEY):
            return refuse(request, 413, Problem(too_large(most)))
        case HTTPException():
            words = (
                "There is nothing at this address." if error.status_code == 404 else error.detail
            )
            return refuse(request, error.status_code, Problem(words), headers=error.headers)
        case Busy():
            return refuse(request, 429, Problem(str(error)), headers={"Retry-After": "5"})
        case Failure():
            _log.error("%s", error)
            return refuse(request, 503, _outage(request, error), headers={"Retry-After": "5"})
    fault = Problem("Arcani has met a fault of its own. The log has more.")
    return refuse(request, 500, fault, headers=OWN_ANSWER)  # this one is sent past the guards


def too_large(most: int) -> str:
    """Word the refusal of a large request. For an upload, name the files' own limit."""
    files = most - limits.REQUEST_BYTES
    return f"The request is over the limit of {(files or most) // limits.MEGABYTE} MB."


def answer_errors(app: FastAPI) -> None:
    """Install the app's exception handlers."""

    async def handle(request: Request, error: Exception) -> Response:
        return answer(request, error)

    for kind in (Refused, RequestValidationError, HTTPException, Failure, Exception):
        app.add_exception_handler(kind, handle)


def _outage(request: Request, error: Failure) -> Problem:
    """Describe a failure without saying where the database is kept."""
    return Problem(str(error).replace(f" {request.app.state.database}", ""))
