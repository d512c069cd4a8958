"""A report with what the player needs to check the dice."""

from typing import NamedTuple

from arcani.intrigue.view import View
from arcani.referee.campaigns.record.entries import Json
from arcani.text.report import report_json


class Seal(NamedTuple):
    commitment: str
    practice: bool
    secret: str


def sealed_report(view: View, seal: Seal, rolls: list[Json]) -> Json:
    """The secret and the raw rolls come only at the end: a roll that should have hit would
    betray a guard."""
    report = report_json(view) | {"practice": seal.practice, "commitment": seal.commitment}
    return report | {"secret": seal.secret, "rolls": rolls} if view.outcome else report
