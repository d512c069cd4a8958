"""Routes that list a seat's options. A long list is made by a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Response

from arcani import limits
from arcani.errors import Refused
from arcani.intrigue.view import View
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.seat import Seat
from arcani.web.bodies import long_attachment
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.web.campaigns.options import Options, choices_of, count_targets, options_of

router = APIRouter(prefix=SEAT, tags=["playing"])

_QUICK_TARGETS = 3_000

_Lister = Callable[[View, str | None], Options]


@router.get("/options", response_model=Options)
def options(seat: OwnSeat, character: str | None = None) -> Options | Response:
    """Each character's orders, with their fees, targets and known chances."""
    view = seat.view()
    return _listed(options_of, seat, view, _own_name(view, character) if character else None)


@router.get("/choices", include_in_schema=False, response_model=Options)
def choices(
    seat: OwnSeat, character: str | None = None, target: str | None = None
) -> Options | Response:
    view = seat.view()
    if target is not None:
        return choices_of(view, character, target)
    return _listed(choices_of, seat, view, character)


def _own_name(view: View, text: str) -> str:
    names = {fold(one.name): one.name for one in view.characters.values()}
    if fold(text) not in names:
        raise Refused(f"{quote(text)} is not one of your characters.{hint(text, names.values())}")
    return names[fold(text)]


def _listed(lister: _Lister, seat: Seat, view: View, character: str | None) -> Options | Response:
    if (targets := count_targets(view, character)) <= _QUICK_TARGETS:
        return lister(view, character)
    if targets > limits.OPTION_TARGETS:
        raise Refused(
            f"Your characters have {targets:,} others in range between them, and the limit for one "
            f"list is {limits.OPTION_TARGETS:,}. Ask for one at a time, with ?character=NAME."
        )
    return long_attachment(partial(_save, lister, seat, character), None, "application/json")


def _save(lister: _Lister, seat: Seat, character: str | None, file: Path) -> None:
    file.write_text(lister(seat.view(), character).model_dump_json(), "utf-8")
