"""Turning a root-relative link into an address and a QR code to hand out."""

from itertools import groupby
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from arcani.web.access import AnyLink
from arcani.web.bodies import Body
from arcani.web.guards import LOOPBACK, host_name

router = APIRouter(tags=["links"])


class ToShare(Body):
    origin: Annotated[str, Field(pattern=r"^https?://[!-~]+$", max_length=300)]
    link: Annotated[str, Field(pattern=r"^/[!-~]*$", max_length=300)]


class Shared(BaseModel):
    url: str
    local: bool = Field(description="Whether it opens only on the server's own computer.")
    size: int = Field(description="The side of the QR code, with its margin.")
    path: str = Field(description="The QR code's dark squares, as an SVG path.")


@router.post("/api/links/share")
def share(body: ToShare, request: Request, _link: AnyLink) -> Shared:
    """A link's whole address and its QR code. Phones get the server's address on the network."""
    origin = body.origin
    if host_name(origin) in LOOPBACK:
        origin = request.app.state.address or origin
    url = origin + body.link
    rows = [list(row) for row in segno.make(url, error="m", micro=False).matrix_iter()]
    path = "".join(_dark_runs(y, row) for y, row in enumerate(rows))
    return Shared(url=url, local=host_name(origin) in LOOPBACK, size=len(rows), path=path)


def _dark_runs(y: int, row: list[int]) -> str:
    runs = [list(run) for dark, run in groupby(range(len(row)), row.__getitem__) if dark]
    return "".join(f"M{run[0]} {y}h{len(run)}v1h-{len(run)}z" for run in runs)
