"""The news as a page tells it: the gravest first, and with what no event announces."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from arcani.hexes import Hex
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.view import View
from arcani.intrigue.world import Standing, World
from arcani.text.dispatch import exile_in_words, price_in_words
from arcani.text.events import (
    SECTIONS,
    cities_in_words,
    headings,
    in_words,
    ranking_in_words,
    with_rank,
)
from arcani.text.layout import counted, listed
from arcani.text.report import News, Report, retold, winning_turn
from arcani.text.retelling import is_killing
from arcani.text.switches import switched_off

_LOSSES = ("place-lost", "usurp-suffered", "incite-suffered")


@dataclass(frozen=True)
class Story:
    """A sentence of news, with the hex that it is about."""

    text: str
    at: Hex | None = None
    alarm: bool = False
    witness: str | None = None
    """The kingdom that was told of it, on a map without fog."""
    answer: bool = False
    """It is the referee's answer to an order."""


@dataclass(frozen=True)
class NewsSection:
    heading: str
    stories: list[Story]


def news_for(view: View, report: Report) -> list[NewsSection]:
    """Return a kingdom's own news: what is at stake, the alarms, and then the rest."""
    sections: dict[str, list[Story]] = {key: [] for key in ("alarms", *SECTIONS) if key != "world"}
    for news in sorted(retold(report, view.theme), key=_gravity):
        if news.section != "world":
            story = Story(news.text, news.hex, _is_alarm(news), answer="answer" in news.facts)
            section = "referee" if story.answer else news.section
            sections["alarms" if story.alarm else section].append(story)
    return [
        NewsSection("At stake", list(_at_stake(view))),
        *(NewsSection(headings(report.off)[key], stories) for key, stories in sections.items()),
    ]


def verdict(game: View | World, rules: Rules, reader: str | None) -> str | None:
    """Say who won and why, or return None while the game runs."""
    if not (outcome := game.outcome):
        return None
    if not outcome.winners:
        return "The game is over, and nobody wins."
    if outcome.by == "draw":
        return f"The game is drawn, by the players' vote, between {listed(outcome.winners)}."
    terms, theme = game.victory, game.theme
    off = switched_off(game.map, rules)
    cities, ranking = cities_in_words(terms.cities, theme), ranking_in_words(theme, off)
    why = {
        "cities": f"for holding {cities} for {counted(terms.held, 'turn')} running",
        "survival": f"as the last {theme.kingdom} standing",
        "score": f"on {ranking}, after turn {terms.last_turn}",
        "vote": f"on {ranking}, by the players' vote to end it",
        "referee": "by the referee's word",
    }[outcome.by]
    if outcome.winners == (reader,):
        return f"You have won, {why}."
    return f"The game is won by {listed(outcome.winners)}, {why}."


def _at_stake(view: View) -> Iterator[Story]:
    """Yield what hangs over the open turn, the gravest first."""
    theme = view.theme
    if any(row.out for row in view.standings if row.kingdom == view.kingdom):
        yield Story(f"Your {theme.kingdom} has fallen.", alarm=True)
    elif not view.outcome:
        near = sorted((row for row in view.standings if row.held), key=lambda row: -row.held)
        yield from _near_wins(view, [row for row in near if row.kingdom != view.kingdom])
        yield from _warnings(view)
        if view.exiled:
            yield Story(exile_in_words(view.rules.restoration, theme))
        plotters = _plotters(view) if view.rules.conquest else ()
        yield from sorted([*_attacks(view), *plotters], key=lambda one: not one.alarm)
        for one in view.missing:
            yield Story(f"{with_rank(one, theme)} is held captive, and can take no order.")
        yield from _prices(view)
        for owner in view.seals:
            use = "Use it this turn, on one letter or to frame them."
            yield Story(f"You hold the seal of {owner}. {use}")
        yield from _near_wins(view, [row for row in near if row.kingdom == view.kingdom])
        if view.terms and view.turn == view.terms.last_turn:
            then = ", then income" if view.rules.has_income else ""
            yield Story(f"This is the last turn. Most {theme.cities} wins{then}.")


def _is_alarm(news: News) -> bool:
    return news.section == "alarms" or news.kind in _LOSSES


def _gravity(news: News) -> int:
    """Rank news from 0: a place lost, a murder, other harm done, harm foiled, and all the rest."""
    if not _is_alarm(news):
        return 4
    if news.kind in _LOSSES:
        return 0 if news.facts.get("result", "won") == "won" else 3
    return (1 if is_killing(news.kind, news.facts) else 2) if news.facts.get("success") else 3


def _near_wins(view: View, rows: Iterable[Standing]) -> Iterator[Story]:
    for row in rows:
        if not view.terms or row.cities < view.terms.cities:
            continue
        last = winning_turn(view.turn, row, view.terms)
        when = "as this turn ends" if last <= view.turn else f"as turn {last} ends"
        if row.kingdom == view.kingdom:
            cities = cities_in_words(row.cities, view.theme)
            yield Story(f"Keep your {cities}, and you are set to win {when}.")
        else:
            spare = cities_in_words(row.cities - view.terms.cities + 1, view.theme)
            yield Story(
                f"{row.kingdom} are set to win {when}, unless they lose {spare}.", alarm=True
            )


def _warnings(view: View) -> Iterator[Story]:
    """Yield a story for each city that a rival close to a win has come for (I60)."""
    for event in view.news:
        if event.kind == "warning" and event.facts["kingdom"] != view.kingdom:
            advice = "Recon it, or send a noble, to strike there next turn."
            at = Hex.parse(str(event.facts["at"]))
            warning = in_words(event, {}, view.theme, switched_off(view.map))
            yield Story(f"{warning} {advice}", at, alarm=True)


def _attacks(view: View) -> Iterator[Story]:
    own = {place.at: place for place in view.places.values() if place.owner == view.kingdom}
    for battle in view.battles:
        foes = listed(side for side in battle.sides if side != view.kingdom)
        if (place := own.get(battle.at)) and not place.capital:
            words = f"Your {view.theme.word(place.kind)} of {place.name} is under attack by {foes}."
            yield Story(f"{words} This turn's battle decides who holds it.", battle.at, True)
        else:
            where = known.name if (known := view.place_at.get(battle.at)) else f"hex {battle.at}"
            yield Story(f"You meet {foes} in battle at {where} this turn.", battle.at)


def _plotters(view: View) -> Iterator[Story]:
    for city in view.places.values():
        if city.kind is PlaceKind.CITY and city.owner == view.kingdom and not city.capital:
            nobles = [
                f"{with_rank(seen, view.theme)} ({seen.id.kingdom})"
                for seen in view.sighted.values()
                if seen.at == city.at and seen.rank in KING_AND_NOBLES
            ]
            if nobles:
                words = (
                    f"{listed(nobles)} could raise your {view.theme.city} of {city.name} in revolt."
                )
                yield Story(f"{words} Poison stops a noble's order.", city.at, alarm=True)


def _prices(view: View) -> Iterator[Story]:
    for price in view.prices:
        at = known.at if (known := view.known(price.head)) else None
        yield Story(price_in_words(price, view.theme), at, price.head.kingdom == view.kingdom)
