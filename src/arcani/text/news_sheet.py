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
from arcani.text.gazette import Gazette, NewsSheet, Story
from arcani.text.layout import counted, listed


class _Item(NamedTuple):
    kind: str
    facts: Mapping[str, object]
    at: str | None = None


@cache
def _wordings() -> Mapping[str, Mapping[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("news_sheet.toml").read_text("utf-8"))


def news_sheet(issue: Gazette, held_before: Mapping[str, str | None]) -> NewsSheet:
    order = list(_wordings())
    items = sorted(_Desk(issue, held_before).items(), key=lambda item: order.index(item.kind))
    told = Counter[str]()

    def words(item: _Item, part: str) -> str:
        """Each next one of a kind takes the next wording, in this turn and from turn to turn."""
        choices = _wordings()[item.kind][part]
        start = Lots(issue.title, item.kind, part).below(len(choices)) + issue.turn
        return choices[(start + told[item.kind]) % len(choices)].format_map(item.facts)

    headline, stories = words(items[0], "headlines"), []
    for item in items:
        stories.append(Story(words(item, "stories"), item.at))
        told[item.kind] += 1
    notices = [event.text for event in issue.events if event.section != "world"]
    return NewsSheet(issue.turn, headline, stories, notices)


@dataclass(frozen=True)
class _Desk:
    issue: Gazette
    held_before: Mapping[str, str | None]

    def items(self) -> list[_Item]:
        found = [*self._ending(), *self._realms(), *self._cities(), *self._others()]
        return found or [_Item("opening" if self.issue.turn == 1 else "quiet", self._leaders())]

    def _facts(self, kind: str) -> list[dict[str, Any]]:
        return [event.model_extra or {} for event in self.issue.events if event.kind == kind]

    def _ending(self) -> Iterator[_Item]:
        if outcome := self.issue.outcome:
            text = next((event.text for event in self.issue.events if event.kind == "end"), "")
            kind = "won" if outcome.winners and outcome.by != "draw" else "unwon"
            yield _Item(kind, {"winners": listed(outcome.winners), "text": text})
        elif terms := self.issue.victory:
            for row in (r for r in self.issue.standings if r.held and r.cities >= terms.cities):
                last = max(self.issue.turn + terms.held - row.held - 1, terms.first_turn)
                facts = {"cities": _cities(row.cities), "last": min(last, terms.last_turn)}
                yield _Item("brink", {"kingdom": row.kingdom, **facts})
            if self.issue.turn == terms.last_turn:
                yield _Item("last-turn", self._leaders())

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
        aims: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for facts in self._facts("warning"):
            aims[facts["kingdom"]].append(facts)
        for kingdom, cities in aims.items():
            yield _Item("warning", {"kingdom": kingdom, "cities": _names(cities)}, cities[0]["at"])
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
        lead = f"The lead lies with {ahead}, at {_cities(most)}." if most else "No city is taken."
        return {"lead": lead, "kingdoms": counted(len(self.issue.standings), "kingdom")}


def _names(cities: list[dict[str, Any]]) -> str:
    return listed(city["place"] for city in cities)


def _cities(count: int) -> str:
    return counted(count, "city", "cities")
