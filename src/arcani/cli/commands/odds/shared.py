"""What the `odds` commands share."""

from arcani.chance import Odds
from arcani.cli.output import show
from arcani.errors import Refused
from arcani.text.odds import odds_in_full, odds_json


def show_odds(odds: Odds, as_json: bool) -> None:
    show(odds_json(odds), odds_in_full(odds), as_json)


def refuse_if_off(given: object, setting: int, what: str) -> None:
    """Refuse an option that was given although its setting is 0 in these rules."""
    if given and not setting:
        raise Refused(f"In these rules, {what} makes no difference.")
