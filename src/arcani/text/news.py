"""The news as a page tells it: the gravest first, and with what no event announces."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from arcani.hexes import Hex
from arcani.intrigue.events import Event
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.view import View
from arcani.intrigue.world import Standing, Victory, World
from arcani.text.dispatch import exile_in_words, price_in_words
from arcani.text.events import in_words
from arcani.text.layout import counted, listed
from arcani.text.report import News, Report

_KILLINGS = ("assassin", "assassinate")
_LOSSES = ("place-lost", "usurp-suffered", "incite-suffered")


class Headline(NamedTuple):
    text: str
    at: Hex | None = None
    alarm: bool = True


def verdict(game: View | World, reader: str | None) -> str | None:
    """Who won and why, once the game is over."""
    if not (outcome := game.outcome):
        return None
    if not outcome.winners:
        return "The game is over, and nobody wins."
    if outcome.by == "draw":
        return f"The game is drawn, by the players' vote, between {listed(outcome.winners)}."
    terms = game.victory
    why = {
        "cities": f"for holding {_cities(terms.cities)} for {counted(terms.held, 'turn')} running",
        "survival": "as the last kingdom standing",
        "score": f"on cities and then income, after turn {terms.last_turn}",
        "vote": "on cities and then income, by the players' vote to end it",
        "referee": "by the referee's word",
    }[outcome.by]
    if outcome.winners == (reader,):
        return f"You have won, {why}."
    return f"The game is won by {listed(outcome.winners)}, {why}."


def headlines(view: View) -> Iterator[Headline]:
    """What hangs over the open turn, the gravest first."""
    if any(row.out for row in view.standings if row.kingdom == view.kingdom):
        yield Headline("Your kingdom has fallen.")
    elif not view.outcome:
        near = sorted((row for row in view.standings if row.held), key=lambda row: -row.held)
        yield from _near_wins(view, [row for row in near if row.kingdom != view.kingdom])
        yield from _warnings(view)
        if view.exiled:
            yield Headline(exile_in_words(view.rules.restoration), alarm=False)
        yield from sorted([*_attacks(view), *_plotters(view)], key=lambda one: not one.alarm)
        yield from _prices(view)
        for owner in view.seals:
            words = (
                f"You hold the seal of {owner}. Use it this turn, on one letter or to frame them."
            )
            yield Headline(words, alarm=False)
        yield from _near_wins(view, [row for row in near if row.kingdom == view.kingdom])
        if view.terms and view.turn == view.terms.last_turn:
            yield Headline("This is the last turn. Most cities wins, then income.", alarm=False)


def is_alarm(news: News) -> bool:
    return news.section == "alarms" or news.kind in _LOSSES


def gravity(news: News) -> int:
    """Of an alarm, from 0: a place lost, a murder, other harm done, and then what was foiled."""
    facts = news.model_extra or {}
    if news.kind in _LOSSES:
        return 0 if facts.get("result", "won") == "won" else 3
    return (1 if news.kind in _KILLINGS else 2) if facts.get("success") else 3


def retold(report: Report, title: str) -> Report:
    """The report for reading, with each victim dying once and no battle after the end.

    Its JSON stays as it is, since programs read it and players check it against the record.
    """
    battles = [] if report.outcome else report.battles
    return replace(report, title=title, events=list(_dying_once(report.events)), battles=battles)


def _dying_once(events: Iterable[News]) -> Iterator[News]:
    """I38 lets two blows land on one victim in the same step."""
    slain = set()
    for news in events:
        facts = news.model_extra or {}
        if news.kind not in _KILLINGS or not facts["success"]:
            yield news
            continue
        # In an alarm the victim is the reader's own, and `kingdom` is the culprit's.
        victim = facts["target"], None if is_alarm(news) else facts["kingdom"]
        again = Event(news.kind, None, {**facts, "again": True})
        yield news.model_copy(update={"text": in_words(again, {})}) if victim in slain else news
        slain.add(victim)


def _near_wins(view: View, rows: Iterable[Standing]) -> Iterator[Headline]:
    for row in rows:
        if not view.terms or row.cities < view.terms.cities:
            continue
        when, cities = _winning_time(view.turn, row, view.terms), _cities(row.cities)
        if row.kingdom == view.kingdom:
            yield Headline(f"Keep your {cities}, and you are set to win {when}.", alarm=False)
        else:
            spare = _cities(row.cities - view.terms.cities + 1)
            yield Headline(f"{row.kingdom} are set to win {when}, unless they lose {spare}.")


def _warnings(view: View) -> Iterator[Headline]:
    """I60."""
    for event in view.news:
        if event.kind == "warning" and event.facts["kingdom"] != view.kingdom:
            words = f"{in_words(event, {})} Recon it, or send a noble, to strike there next turn."
            yield Headline(words, Hex.parse(str(event.facts["at"])))


def _winning_time(turn: int, row: Standing, terms: Victory) -> str:
    last = min(max(turn + terms.held - row.held - 1, terms.first_turn), terms.last_turn)
    return "as this turn ends" if last <= turn else f"as turn {last} ends"


def _attacks(view: View) -> Iterator[Headline]:
    own = {place.at: place for place in view.places.values() if place.owner == view.kingdom}
    for battle in view.battles:
        foes = listed(side for side in battle.sides if side != view.kingdom)
        if (place := own.get(battle.at)) and not place.capital:
            words = f"Your {place.kind} of {place.name} is under attack by {foes}."
            yield Headline(f"{words} This turn's battle decides who holds it.", battle.at)
        else:
            where = known.name if (known := view.place_at.get(battle.at)) else f"hex {battle.at}"
            yield Headline(f"You meet {foes} in battle at {where} this turn.", battle.at, False)


def _plotters(view: View) -> Iterator[Headline]:
    for city in view.places.values():
        if city.kind is PlaceKind.CITY and city.owner == view.kingdom and not city.capital:
            nobles = [
                f"{seen.rank.style} {seen.id.name} ({seen.id.kingdom})"
                for seen in view.sighted.values()
                if seen.at == city.at and seen.rank in KING_AND_NOBLES
            ]
            if nobles:
                words = f"{listed(nobles)} could raise your city of {city.name} in revolt."
                yield Headline(f"{words} Poison stops a noble's order.", city.at)


def _prices(view: View) -> Iterator[Headline]:
    for price in view.prices:
        at = known.at if (known := view.known(price.head)) else None
        yield Headline(price_in_words(price), at, price.head.kingdom == view.kingdom)


def _cities(count: int) -> str:
    return counted(count, "city", "cities")
