"""The routes that change nothing. Only the first is open to a roster's opponent."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from arcani.chance.odds import Origin
from arcani.formats.roster import write_roster
from arcani.referee.opponent import Opponent
from arcani.referee.rosters.roster import Roster
from arcani.skirmish.attempts import checks_for
from arcani.skirmish.choices import attempts_to_offer, purchases
from arcani.skirmish.experience import healed, recruit
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Entry, Milestone
from arcani.skirmish.odds import best_for
from arcani.skirmish.rules import Rules
from arcani.store.links import Role
from arcani.text.action_reference import ActionReference, action_reference
from arcani.text.skirmish import all_needs
from arcani.web.access import RosterOrOpponentLink, Store
from arcani.web.bodies import attachment
from arcani.web.rosters.requests import LARGEST, ActionTried, InPath, OwnRoster, ToPreview
from arcani.web.rosters.views import ActionOdds, FigureView, PurchaseView, RosterView

router = APIRouter(prefix="/api/rosters/mine", tags=["rosters"])

Tried = Annotated[ActionTried, Query()]

_LOG_PAGE = 100
_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
}


@dataclass
class FigureCard:
    figure: FigureView
    actions: list[ActionOdds]
    purchases: list[PurchaseView]
    history: list[Milestone]


@dataclass
class Ranked:
    figure: FigureView
    odds: ActionOdds


@dataclass
class RecruitPreview:
    points: int
    purchases: list[PurchaseView]


@dataclass
class PaperCard:
    figure: FigureView
    needs: list[tuple[str, str, Origin]]


@dataclass
class Paper:
    name: str
    cards: list[PaperCard]
    reference: ActionReference


@router.get("", response_model=RosterView, responses={204: {"description": "Nothing is new."}})
def see_roster(
    link: RosterOrOpponentLink, database: Store, since: int | None = None
) -> RosterView | Response:
    """The roster that the link opens, unless its revision is still `since`.

    An opponent's link gets only the name and the waiting questions. Its questions' numbers and its
    revision count the questions alone, so they differ from the player's.
    """
    roster = Roster(database, link.subject)
    if link.role is Role.OPPONENT:
        view = RosterView.for_opponent(Opponent(roster).sheet())
        return Response(status_code=204) if since == view.revision else view
    if since is not None and since == roster.revision():
        return Response(status_code=204)
    return RosterView.of(roster.sheet())


@router.get("/log")
def see_roster_log(
    roster: OwnRoster, before: Annotated[int | None, Query(ge=1, le=LARGEST)] = None
) -> list[Entry]:
    """A hundred entries, the newest first."""
    return roster.log(_LOG_PAGE, before)


@router.get("/figures/{number}")
def see_figure(number: InPath, roster: OwnRoster) -> FigureCard:
    """One figure: what he needs for each action, what he may buy, and his history."""
    figure, history, rules = roster.card(number)
    attempts = attempts_to_offer(figure, rules) if figure.in_play else []
    offers = purchases(figure, rules) if figure.in_play else []
    return FigureCard(
        FigureView.of(number, figure, rules),
        [ActionOdds.of(figure, attempt, rules) for attempt in attempts],
        [PurchaseView.of(purchase, rules) for purchase in offers],
        history,
    )


@router.get("/figures/{number}/odds")
def see_figure_odds(number: InPath, tried: Tried, roster: OwnRoster) -> ActionOdds:
    """A figure's exact chance at one action."""
    figure, _, rules = roster.card(number)
    return ActionOdds.of(figure, tried.to_attempt(), rules)


@router.get("/best")
def see_best_figures(tried: Tried, roster: OwnRoster) -> list[Ranked]:
    """The figures who may try an action, the likeliest first."""
    sheet, attempt = roster.sheet(), tried.to_attempt()
    numbers = {figure.name: number for number, figure in sheet.figures.items()}
    return [
        Ranked(
            FigureView.of(numbers[figure.name], figure, sheet.rules),
            ActionOdds.of(figure, attempt, sheet.rules),
        )
        for figure in best_for(sheet.figures.values(), attempt, sheet.rules)
    ]


@router.post("/preview")
def preview_recruit(body: ToPreview, roster: OwnRoster) -> RecruitPreview:
    """The points that a new figure would have left, and what more he may buy. Nothing is stored."""
    rules = roster.rules()
    figure = recruit("the recruit", body.skills, rules, body.points, body.language)
    offers = purchases(figure, rules, body.languages, new=True)
    return RecruitPreview(figure.points, [PurchaseView.of(offer, rules) for offer in offers])


@router.get("/paper")
def see_paper(roster: OwnRoster) -> Paper:
    """A card for each figure in play, as he is when unhurt, and the reference of the actions."""
    sheet = roster.sheet()
    cards = [
        PaperCard(FigureView.of(number, figure, sheet.rules), _needs(healed(figure), sheet.rules))
        for number, figure in sheet.figures.items()
        if figure.in_play
    ]
    return Paper(sheet.name, cards, action_reference(sheet.rules))


def _needs(figure: Figure, rules: Rules) -> list[tuple[str, str, Origin]]:
    attempts = (checks_for(figure, attempt, rules) for attempt in attempts_to_offer(figure, rules))
    return [
        (checks[-1].name, all_needs(checks), Origin.weakest(*(c.action.origin for c in checks)))
        for checks in attempts
        if checks
    ]


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
def export_roster(roster: OwnRoster, kind: Literal["csv", "xlsx", "ods"] = "csv") -> Response:
    """The figures as a table."""
    sheet = roster.sheet()
    name = f"{sheet.name}.{kind}"
    return attachment(write_roster(sheet.figures.values(), name), name, _MEDIA_TYPES[kind])
