"""The solver's answer, in words and in JSON."""

from typing_extensions import TypedDict

from arcani.analysis.raids.solver import BestPlay
from arcani.chance.odds import Odds, in_percent
from arcani.raid.site import Site
from arcani.text.layout import columns
from arcani.text.odds import OddsJson, odds_json
from arcani.text.raids.views import caption, roughly
from arcani.text.rulebook_out import wrapped

TAKEN_AS_KNOWN = (
    "He is alone, against automatic sentries, and a fight is settled by the house roll.",
    "He knows the site, the sentries' rounds and skills, and all that he is told in play. He does "
    "not know who will dawdle, or how any secret check falls.",
    "The route is the likeliest way to success. After a failure or a shout the best order may be "
    "another, and the chance counts those too.",
    "The checks are Skirmish's. The rest is Arcani's own, not published.",
)


class RouteStepJson(TypedDict):
    turn: int
    zone: str
    order: str
    checks: list[str]
    success: str


class BestPlayJson(OddsJson):
    route: list[RouteStepJson]


def best_play_odds(play: BestPlay, site: Site) -> Odds:
    chances = {"success": play.success, "gets-out": play.gets_out}
    return Odds(f"{play.figure} alone at {site.name}", chances, notes=TAKEN_AS_KNOWN)


def best_play_json(play: BestPlay, site: Site) -> BestPlayJson:
    route = [
        RouteStepJson(
            turn=step.turn,
            zone=step.zone,
            order=step.order.notation,
            checks=list(step.checks),
            success=str(step.success),
        )
        for step in play.route
    ]
    return {**odds_json(best_play_odds(play, site)), "route": route}


def best_play_in_words(play: BestPlay, site: Site) -> str:
    rows = [
        (step.turn, caption(step.order, site), "; ".join(step.checks), roughly(step.success))
        for step in play.route
    ]
    blocks = [
        best_play_odds(play, site).title,
        f"Success: {in_percent(play.success.value)}\nGets out: {in_percent(play.gets_out.value)}",
        columns([("Turn", "Order", "Needs", "Success from here"), *rows])
        if rows
        else "No play of his can succeed.",
        wrapped(" ".join(TAKEN_AS_KNOWN)),
    ]
    return "\n\n".join(blocks)
