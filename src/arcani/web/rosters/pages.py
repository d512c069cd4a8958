"""The pages, which are the same for everyone until a script presents its link."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from arcani.web.pages import page

router = APIRouter(include_in_schema=False)


@router.api_route("/roster", methods=["GET", "HEAD"])
async def roster() -> HTMLResponse:
    return page("rosters/roster.html")


@router.api_route("/roster/print", methods=["GET", "HEAD"])
async def paper() -> HTMLResponse:
    return page("rosters/paper.html")


@router.api_route("/opponent", methods=["GET", "HEAD"])
async def opponent() -> HTMLResponse:
    return page("rosters/opponent.html")


@router.api_route("/host/rosters", methods=["GET", "HEAD"])
async def host() -> HTMLResponse:
    return page("rosters/host.html")
