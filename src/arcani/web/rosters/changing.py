"""The routes that change a roster. Each answers with its log entry and the roster as it now is."""

from dataclasses import dataclass

from fastapi import APIRouter, UploadFile

from arcani.referee.rosters.roster import Roster
from arcani.skirmish.log import CheckMade, Entry
from arcani.skirmish.rolling import DieWanted
from arcani.text.skirmish import check_made
from arcani.web.bodies import uploaded
from arcani.web.encodings import TEXT_FILES
from arcani.web.rosters import requests
from arcani.web.rosters.hosting import RosterLinkIssued
from arcani.web.rosters.requests import InPath, OwnRoster, PointsAnswer, RosterOpponent
from arcani.web.rosters.views import RosterView

router = APIRouter(prefix="/api/rosters/mine", tags=["rosters"])


@dataclass
class Logged:
    entry: Entry
    roster: RosterView


@dataclass
class Unfinished:
    """The real dice given have succeeded so far. Nothing is logged until the next is added."""

    so_far: list[CheckMade]


def _logged(roster: Roster, entry: Entry) -> Logged:
    return Logged(entry, RosterView.of(roster.sheet()))


@router.post("/figures")
def add_figures(body: requests.ToAdd, roster: OwnRoster) -> Logged:
    """Add a figure with his skills, or several alike."""
    return _logged(roster, body.guard(roster).add(**body.terms()))


@router.patch("/figures/{number}")
def amend_figure(number: InPath, body: requests.ToAmend, roster: OwnRoster) -> Logged:
    """Change a figure's name, wounds, points, description or profile."""
    return _logged(roster, body.guard(roster).amend(number, **body.terms()))


@router.post("/figures/{number}/correction", include_in_schema=False)
def correct_figure(number: InPath, body: requests.ToCorrect, roster: OwnRoster) -> Logged:
    return _logged(roster, body.guard(roster).correct(number, **body.terms()))


@router.post("/figures/{number}/removal", include_in_schema=False)
def remove_figure(number: InPath, body: requests.Once, roster: OwnRoster) -> Logged:
    return _logged(roster, body.guard(roster).remove(number))


@router.post("/figures/{number}/copies")
def copy_figure(number: InPath, body: requests.ToCopy, roster: OwnRoster) -> Logged:
    """Add unhurt copies of a figure."""
    return _logged(roster, body.guard(roster).copy(number, body.name, body.count))


@router.post("/figures/{number}/skills")
def learn_skill(number: InPath, body: requests.ToLearn, roster: OwnRoster) -> Logged:
    """Buy one level of a skill."""
    return _logged(roster, body.guard(roster).learn(number, body.skill, body.level))


@router.post("/figures/{number}/checks")
def make_check(number: InPath, body: requests.ToCheck, roster: OwnRoster) -> Logged | Unfinished:
    """Try an action, with Arcani's dice or with real `rolls`."""
    try:
        entry = body.guard(roster).check(number, body.attempt.to_attempt(), body.rolls)
    except DieWanted as wanted:
        return Unfinished(list(map(check_made, wanted.made)))
    return _logged(roster, entry)


@router.post("/figures/{number}/blind-checks")
def make_blind_check(number: InPath, body: requests.ToCheckBlind, roster: OwnRoster) -> Logged:
    """Make a blind check, which the opponent has answered on this phone."""
    attempt = body.attempt.to_attempt()
    return _logged(roster, body.guard(roster).check_blind(number, attempt, present=body.present))


@router.post("/figures/{number}/questions")
def ask_opponent(number: InPath, body: requests.ToAsk, roster: OwnRoster) -> Logged:
    """Leave a blind check for the opponent's link to answer."""
    attempt = body.attempt.to_attempt()
    return _logged(roster, body.guard(roster).ask(number, attempt, again=body.again))


@router.post("/questions/{number}/answer")
def answer_question(number: InPath, body: requests.ToAnswer, opponent: RosterOpponent) -> Logged:
    """Answer a question, by the number that the opponent's link was given for it.

    The entry is only a receipt. `seen` is ignored, since this link sees no figure.
    """
    receipt = opponent.answer(number, present=body.present, key=body.key, text=body.text)
    return Logged(receipt, RosterView.for_opponent(opponent.sheet()))


@router.post("/scenarios")
def finish_scenario(body: requests.ToFinish, roster: OwnRoster) -> Logged:
    """Award a scenario's points."""
    return _logged(roster, body.guard(roster).finish(**body.terms()))


@router.post("/heal")
def heal_survivors(body: requests.Once, roster: OwnRoster) -> Logged:
    """Clear the wounds and Shaken of every figure in play."""
    return _logged(roster, body.guard(roster).heal())


@router.post("/undo")
def undo_entry(body: requests.ToUndo, roster: OwnRoster) -> Logged:
    """Take back the last entry, or an earlier one that nothing has built on."""
    return _logged(roster, body.guard(roster).undo(body.entry, text=body.text))


@router.post("/import", dependencies=[TEXT_FILES])
def import_figures(file: UploadFile, roster: OwnRoster, points_are: PointsAnswer = None) -> Logged:
    """Add a table's figures, and update those of the same name."""
    return _logged(roster, roster.import_file(uploaded(file, table=True), points_are=points_are))


@router.post("/opponent-link")
def invite_opponent(roster: OwnRoster) -> RosterLinkIssued:
    """Issue a link for an opponent, and end the last opponent's."""
    return RosterLinkIssued(roster.issue_link(opponent=True))
