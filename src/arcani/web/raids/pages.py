"""The pages, which are the same for everyone until a script presents its link."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from arcani.web.pages import page

router = APIRouter(include_in_schema=False)


@router.api_route("/raid", methods=["GET", "HEAD"])
async def raid() -> HTMLResponse:
    return page("raids/raid.html")


@router.api_route("/raid/invitation", methods=["GET", "HEAD"])
async def invitation() -> HTMLResponse:
    return page("raids/invitation.html")


@router.api_route("/raids", methods=["GET", "HEAD"])
async def raids() -> HTMLResponse:
    return page("raids/raids.html")
