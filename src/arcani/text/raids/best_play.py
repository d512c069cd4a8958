"""The solver's answer, in words and in JSON."""

from math import sqrt

from typing_extensions import TypedDict

from arcani.analysis.raids.best_play import BestPlay
from arcani.analysis.raids.solver import RouteStep
from arcani.chance.odds import Odds, in_percent
from arcani.raid.site import Site
from arcani.text.layout import columns, listed
from arcani.text.odds import OddsJson, odds_json
from arcani.text.raids.views import caption, roughly
from arcani.text.rulebook_out import wrapped

_ALONE = (
    "He is alone, against automatic sentries, and a fight is settled by the house roll.",
    "He knows the site, the sentries' rounds and skills, and all that he is told in play. He does "
    "not know who will dawdle, or how any secret check falls.",
)
_PARTY = (
    "This is an estimate: the machine played the raid {playouts} times, so it may be out by about "
    "{margin} points. The sentries are automatic, and a fight is settled by the house roll.",
    "It sends in up to three, who keep together, and a clever party may do better.",
)
_ALWAYS = (
    "The route is the likeliest way to success. After a failure or a shout the best order may be "
    "another, and the chance counts those too. A stone is thrown where it pays, but no "
    "ambush is laid unless a sentry is the goal.",
    "The checks are Skirmish's. The rest is Arcani's own, not published.",
)


def taken_as_known(play: BestPlay) -> tuple[str, ...]:
    """Return the notes that say what the chances assume."""
    if not play.playouts:
        return *_ALONE, *_ALWAYS
    margin = round(100 / sqrt(play.playouts))  # two standard errors, at worst
    return *(note.format(playouts=play.playouts, margin=margin) for note in _PARTY), *_ALWAYS


class RouteStepJson(TypedDict):
    turn: int
    figure: str
    zone: str
    order: str
    helpers: list[str]
    checks: list[str]
    success: str


class BestPlayJson(OddsJson):
    estimate: bool
    route: list[RouteStepJson]


def best_play_odds(play: BestPlay, site: Site) -> Odds:
    chances = {"success": play.success, "gets-out": play.gets_out}
    who = listed(play.figures) if play.playouts else f"{play.figures[0]} alone"
    return Odds(f"{who} at {site.name}", chances, notes=taken_as_known(play))


def best_play_json(play: BestPlay, site: Site) -> BestPlayJson:
    route = [
        RouteStepJson(
            turn=step.turn,
            figure=step.play.move.order.figure,
            zone=step.zone,
            order=step.play.move.order.notation,
            helpers=[one.name for one in step.play.helpers],
            checks=_needs(step),
            success=str(step.success),
        )
        for step in play.route
    ]
    return {
        **odds_json(best_play_odds(play, site)),
        "estimate": bool(play.playouts),
        "route": route,
    }


def best_play_in_words(play: BestPlay, site: Site) -> str:
    party = bool(play.playouts)
    rows = [
        (
            step.turn,
            step_in_words(step, site, party),
            "; ".join(_needs(step)),
            roughly(step.success),
        )
        for step in play.route
    ]
    success, gets_out = play.success.value, play.gets_out.value
    blocks = [
        best_play_odds(play, site).title,
        f"Success: about {roughly(success)}\nAll get out: about {roughly(gets_out)}"
        if party
        else f"Success: {in_percent(success)}\nGets out: {in_percent(gets_out)}",
        columns([("Turn", "Order", "Needs", "Success from here"), *rows])
        if rows
        else f"No play of {'theirs' if party else 'his'} can succeed.",
        wrapped(" ".join(taken_as_known(play))),
    ]
    return "\n\n".join(blocks)


def step_in_words(step: RouteStep, site: Site, party: bool) -> str:
    """Word a turn of the route. A party's names its leader, and counts his helpers."""
    order, helpers = step.play.move.order, len(step.play.helpers)
    words = caption(order, site, step.zone)
    return f"{order.figure}{f' and {helpers} more' if helpers else ''}: {words}" if party else words


def _needs(step: RouteStep) -> list[str]:
    move = step.play.move
    return [f"{one.name} {one.lowest}+" for one in (*move.checks, *filter(None, [move.secret]))]
