"""The rules in force, as a page made from the data."""

import re

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from arcani.text.aid import players_aid
from arcani.text.odds import ORIGINS
from arcani.text.rulebook import intrigue_book, raid_book, skirmish_book
from arcani.web.features import Feature
from arcani.web.in_force import RulesInForce
from arcani.web.pages import page

router = APIRouter(include_in_schema=False)

_ORIGIN = re.compile(rf"\(({'|'.join(ORIGINS)})\)")


@router.api_route("/rules", methods=["GET", "HEAD"])
def rules(in_force: RulesInForce) -> HTMLResponse:
    """Show every rule set, or with a seat's or a roster's link the one that it plays."""
    view = in_force.view
    listed = bool(view and view.map.listed)
    books = [
        intrigue_book(in_force.intrigue, in_force.theme, listed=listed, with_optional=not view),
        skirmish_book(in_force.skirmish),
        raid_book(in_force.raid),
    ]
    return page(
        "rules/rules.html",
        books=[book for book in books if in_force.game in ("", book.key)],
        in_force=in_force,
        origins=ORIGINS,
        marked=_marked,
    )


@router.api_route("/rules/aid", methods=["GET", "HEAD"])
def aid(in_force: RulesInForce) -> HTMLResponse:
    """Show Intrigue's rules on one sheet, or with a seat's link those that it plays."""
    summary = players_aid(in_force.intrigue, in_force.theme, in_force.view)
    return page("rules/aid.html", aid=summary, in_force=in_force)


def _marked(text: str) -> list[tuple[str, str]]:
    """Split a text into pieces, each with the origin that follows it in brackets, if one does."""
    pieces = [*_ORIGIN.split(text), ""]
    return list(zip(pieces[::2], pieces[1::2], strict=True))


feature = Feature([router])
