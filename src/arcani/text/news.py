"""The news as a page tells it: the gravest first, and with what no event announces."""

from collections.abc import Iterator
from dataclasses import dataclass

from arcani.chance.odds import in_whole_percent
from arcani.hexes import Hex
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View
from arcani.intrigue.world import World
from arcani.text.dispatch import exile_in_words, price_in_words, turn_notices
from arcani.text.events import (
    SECTIONS,
    cities_in_words,
    headings,
    in_words,
    ranking_in_words,
    with_rank,
)
from arcani.text.layout import counted, listed
from arcani.text.report import News, Report, retold
from arcani.text.retelling import is_killing
from arcani.text.stakes import wins_in_words
from arcani.text.switches import switched_off
from arcani.text.threats import chances_in_words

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
        NewsSection("At stake", list(_at_stake(view, report))),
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


def _at_stake(view: View, report: Report) -> Iterator[Story]:
    """Yield what hangs over the open turn, the gravest first."""
    theme = view.theme
    if any(row.out for row in view.standings if row.kingdom == view.kingdom):
        yield Story(f"Your {theme.kingdom} has fallen.", alarm=True)
    elif not view.outcome:
        wins = [
            Story(said, alarm=win.kingdom != view.kingdom)
            for win, said in wins_in_words(report.near_wins, view.turn, view.kingdom, theme)
        ]
        yield from (story for story in wins if story.alarm)
        yield from _warnings(view)
        if view.exiled:
            yield Story(exile_in_words(view.rules.restoration, theme))
        dangers = [*_attacks(view, report), *_plotters(view, report)]
        yield from sorted(dangers, key=lambda one: not one.alarm)
        for one in view.missing:
            yield Story(f"{with_rank(one, theme)} is held captive, and can take no order.")
        yield from _prices(view)
        for owner in view.seals:
            use = "Use it this turn, on one letter or to frame them."
            yield Story(f"You hold the seal of {owner}. {use}")
        yield from (story for story in wins if not story.alarm)
        yield from map(Story, turn_notices(report, theme))


def _is_alarm(news: News) -> bool:
    return news.section == "alarms" or news.kind in _LOSSES


def _gravity(news: News) -> int:
    """Rank news from 0: a place lost, a murder, other harm done, harm foiled, and all the rest."""
    if not _is_alarm(news):
        return 4
    if news.kind in _LOSSES:
        return 0 if news.facts.get("result", "won") == "won" else 3
    return (1 if is_killing(news.kind, news.facts) else 2) if news.facts.get("success") else 3


def _warnings(view: View) -> Iterator[Story]:
    """Yield a story for each city that a rival close to a win has come for (I60)."""
    for event in view.news:
        if event.kind == "warning" and event.facts["kingdom"] != view.kingdom:
            advice = "Recon it, or send a noble, to strike there next turn."
            at = Hex.parse(str(event.facts["at"]))
            warning = in_words(event, {}, view.theme, switched_off(view.map))
            yield Story(f"{warning} {advice}", at, alarm=True)


def _attacks(view: View, report: Report) -> Iterator[Story]:
    own = {place.at: place for place in view.places.values() if place.owner == view.kingdom}
    for battle in view.battles:
        foes = listed(side for side in battle.sides if side != view.kingdom)
        if (place := own.get(battle.at)) and not place.capital:
            words = f"Your {view.theme.word(place.kind)} of {place.name} is under attack by {foes}."
            odds = [
                f"By dice, {threat.kingdom} have {in_whole_percent(threat.risk)}."
                for threat in report.threats
                if (threat.at, threat.turn) == (battle.at, view.turn) and "battle" in threat.chances
            ]
            said = " ".join([words, "This turn's battle decides who holds it.", *odds])
            yield Story(said, battle.at, alarm=True)
        else:
            where = known.name if (known := view.place_at.get(battle.at)) else f"hex {battle.at}"
            yield Story(f"You meet {foes} in battle at {where} this turn.", battle.at)


def _plotters(view: View, report: Report) -> Iterator[Story]:
    """Yield a story for each rival whose nobles stand in one of the kingdom's cities."""
    for threat in report.threats:
        if threat.turn == view.turn and "usurp" in threat.chances:
            nobles = (view.sighted[Name(threat.kingdom, name)] for name in threat.by)
            who = f"{listed(with_rank(one, view.theme) for one in nobles)} ({threat.kingdom})"
            words = f"{who} could raise your {view.theme.city} of {threat.city} in revolt."
            advice = "Poison stops a noble's order."
            yield Story(f"{words} {chances_in_words(threat)} {advice}", threat.at, alarm=True)


def _prices(view: View) -> Iterator[Story]:
    for price in view.prices:
        at = known.at if (known := view.known(price.head)) else None
        yield Story(price_in_words(price, view.theme), at, price.head.kingdom == view.kingdom)
