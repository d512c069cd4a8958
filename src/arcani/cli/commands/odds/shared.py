"""What the `odds` commands share."""

from arcani.chance import Odds
from arcani.cli.output import show
from arcani.text.odds import odds_in_full, odds_json


def show_odds(odds: Odds, as_json: bool) -> None:
    show(odds_json(odds), odds_in_full(odds), as_json)
