"""A turn's public news as a paper tells it: the gravest first, and like events together.

It is made from the gazette and last turn's cities alone, so it can hold no secret.
"""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.theme import Theme
from arcani.text.events import cities_in_words
from arcani.text.gazette import Gazette, NewsSheet
from arcani.text.layout import counted, listed
from arcani.text.news import Story
from arcani.text.stakes import remedies_in_words, renown_in_words


class _Item(NamedTuple):
    kind: str
    facts: Mapping[str, object]
    at: str | None = None


@cache
def _wordings() -> Mapping[str, Mapping[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("news_sheet.toml").read_text("utf-8"))


def news_sheet(issue: Gazette, held_before: Mapping[str, str | None], theme: Theme) -> NewsSheet:
    """Write up a gazette's events. `held_before` is each city's owner on the turn before."""
    order = list(_wordings())
    items = sorted(
        _Newsroom(issue, held_before, theme).items(), key=lambda item: order.index(item.kind)
    )
    told = Counter[str]()

    def words(item: _Item, part: str) -> str:
        """Fill in an item's headline or story, rotating the wordings so that they seldom repeat."""
        choices = _wordings()[item.kind][part]
        start = Lots(issue.title, item.kind, part).below(len(choices)) + issue.turn
        return theme.fill(choices[(start + told[item.kind]) % len(choices)], **item.facts).strip()

    headline, stories = words(items[0], "headlines"), []
    for item in items:
        stories.append(Story(words(item, "stories"), Hex.parse(item.at) if item.at else None))
        told[item.kind] += 1
    rulings = (event for event in issue.events if event.section != "world")
    notices = [event.in_words({}, theme, issue.off) for event in rulings]
    return NewsSheet(issue.turn, headline, stories, notices)


@dataclass(frozen=True)
class _Newsroom:
    """Finds the items that are worth a story, with the facts that their templates need."""

    issue: Gazette
    held_before: Mapping[str, str | None]
    theme: Theme

    def items(self) -> list[_Item]:
        found = [*self._ending(), *self._realms(), *self._cities(), *self._others()]
        calm = "hushed" if {"battles", "succession"} & {*self.issue.off} else "quiet"
        return found or [_Item("opening" if self.issue.turn == 1 else calm, self._leaders())]

    def _facts(self, kind: str) -> list[dict[str, Any]]:
        return [event.facts for event in self.issue.events if event.kind == kind]

    def _ending(self) -> Iterator[_Item]:
        if outcome := self.issue.outcome:
            ends = (event for event in self.issue.events if event.kind == "end")
            text = next((event.in_words({}, self.theme, self.issue.off) for event in ends), "")
            kind = "won" if outcome.winners and outcome.by != "draw" else "unwon"
            yield _Item(kind, {"winners": listed(outcome.winners), "text": text})
        elif terms := self.issue.victory:
            yield from self._near_wins()
            if self.issue.turn == terms.last_turn:
                yield _Item("last-turn", self._leaders())

    def _near_wins(self) -> Iterator[_Item]:
        wins = self.issue.near_wins
        for win in wins:
            facts = {"kingdom": win.kingdom, "cities": cities_in_words(win.cities, self.theme)}
            if win.turn == self.issue.turn:
                yield _Item("eve", facts | {"remedies": remedies_in_words(win, wins, self.theme)})
            else:
                yield _Item("brink", {**facts, "last": win.turn})

    def _realms(self) -> Iterator[_Item]:
        for facts in self._facts("fall"):
            yield _Item("conceded" if facts.get("conceded") else "fall", facts)
        for kind in ("exile", "restoration"):
            yield from (_Item(kind, facts) for facts in self._facts(kind))
        if len(deaths := self._facts("succession")) > 1:
            heirs = listed(f"{one['heir']} for {one['kingdom']}" for one in deaths)
            yield _Item("successions", {"count": len(deaths), "heirs": heirs})
        elif deaths:
            yield _Item("succession", deaths[0])

    def _cities(self) -> Iterator[_Item]:
        moves: dict[tuple[str | None, str | None], list[dict[str, Any]]] = defaultdict(list)
        for facts in self._facts("city"):
            moves[facts.get("kingdom"), self.held_before.get(facts["place"])].append(facts)
        free = {new: cities for (new, old), cities in moves.items() if new and not old}
        if len(free) > 2:
            shares = "; ".join(f"{_names(cities)} to {new}" for new, cities in free.items())
            yield _Item("scramble", {"count": sum(map(len, free.values())), "shares": shares})
            moves = {(new, old): cities for (new, old), cities in moves.items() if old}
        held = {row.kingdom: row.cities for row in self.issue.standings}
        for (new, old), cities in sorted(moves.items(), key=lambda m: -held.get(m[0][0] or "", 0)):
            told = {"cities": _names(cities), "new": new, "old": old, "held": held.get(new or "")}
            kind = "conquest" if new and old else "gain" if new else "revolt"
            yield _Item(kind, told, cities[0]["at"] if len(cities) == 1 else None)

    def _others(self) -> Iterator[_Item]:
        for kind in ("reprieve", "warning"):
            aims: dict[str, list[dict[str, Any]]] = defaultdict(list)
            for facts in self._facts(kind):
                aims[facts["kingdom"]].append(facts)
            for kingdom, cities in aims.items():
                yield _Item(kind, {"kingdom": kingdom, "cities": _names(cities)}, cities[0]["at"])
        if (renown := self.issue.renown) and renown.turn == self.issue.turn:
            yield _Item("renown", {"text": renown_in_words(renown, renown.turn, self.theme)})
        for facts in sorted(self._facts("price"), key=lambda facts: -facts["gold"]):
            yield _Item("price", facts)
        won = Counter((one["winner"], one["losers"]) for one in self._facts("battle"))
        if won.total() == 1:
            yield _Item("battle", self._facts("battle")[0])
        elif won:
            again = {1: "", 2: " twice"}
            results = [
                f"{winner} beat {listed(losers.split(', '))}{again.get(times, f' {times} times')}"
                for (winner, losers), times in won.most_common()
            ]
            yield _Item("battles", {"count": won.total(), "results": "; ".join(results)})

    def _leaders(self) -> dict[str, object]:
        most = max((row.cities for row in self.issue.standings), default=0)
        ahead = listed(row.kingdom for row in self.issue.standings if row.cities == most)
        theme, lead = self.theme, f"No {self.theme.city} is taken."
        if most:
            lead = f"The lead lies with {ahead}, at {cities_in_words(most, theme)}."
        kingdoms = counted(len(self.issue.standings), theme.kingdom, theme.kingdoms)
        return {"lead": "" if "victory" in self.issue.off else lead, "kingdoms": kingdoms}


def _names(cities: list[dict[str, Any]]) -> str:
    return listed(city["place"] for city in cities)
