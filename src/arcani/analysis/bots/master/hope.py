"""The master's chance to win, from how many cities it and each rival may come to hold."""

from collections.abc import Sequence

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import Owners
from arcani.intrigue.knowledge import SeenPlace


class Hope:
    def __init__(self, appraisal: Appraisal, forecast: Sequence[SeenPlace]) -> None:
        """The cities that are not `forecast` are taken to stay as they are."""
        view = self._view = appraisal.view
        elsewhere = [city.owner for city in appraisal.cities if city not in forecast]
        self._lacking = {
            k: view.victory.cities - elsewhere.count(k) for k in (view.kingdom, *view.rivals)
        }
        self._odds = [
            {
                kingdom: [_odds(table, lacking - held) for held in range(len(forecast) + 1)]
                for kingdom, lacking in self._lacking.items()
            }
            for table in map(self._table, range(len(beliefs.HORIZON)))
        ]
        """After each turn, each kingdom's odds by how many of those cities it holds."""

    def of(self, cities: Sequence[Sequence[Owners]]) -> float:
        """Its chance to win, given each city's owners after each of the coming turns."""
        view, total, won = self._view, 0.0, 0.0
        for turn, weight in enumerate(beliefs.HORIZON):
            counts = {kingdom: [1.0] for kingdom in self._lacking}
            for city in cities:
                for owner, chance in city[turn].items():
                    if chance and owner and owner in counts:
                        counts[owner] = _with_one_more(counts[owner], chance)
            own, odds, rivals = counts.pop(view.kingdom), self._odds[turn], 0.0
            for kingdom, chances in counts.items():
                for chance, its in zip(chances, odds[kingdom], strict=False):
                    rivals += chance * its / beliefs.SKILL
            for chance, its in zip(own, odds[view.kingdom], strict=False):
                total += weight * chance * (won + (1 - won) * its / (its + rivals))
            if view.turn + turn + 1 >= view.victory.first_turn:
                enough = sum(own[max(self._lacking[view.kingdom], 0) :])
                won = max(won, beliefs.HOLDS_OUT * enough)
        return total

    def _table(self, turn: int) -> tuple[float, ...]:
        late = self._view.turn + turn + 1 >= self._view.rules.renown_from
        return beliefs.LATE_ODDS if late else beliefs.EARLY_ODDS


def price_of_winning(hope: float) -> float:
    """What a sure win is worth in gold, to a kingdom with this much hope.

    Lives and gold multiply a kingdom's odds, so they count for less when it is all but won or lost.
    """
    return 100 * beliefs.ODDS / max(hope * (1 - hope), beliefs.LEAST_DOUBT)


def _odds(table: tuple[float, ...], lacking: int) -> float:
    """Beyond the table, each further city that a kingdom lacks halves its odds."""
    beyond = lacking - len(table) + 1
    return table[max(lacking, 0)] if beyond <= 0 else table[-1] / (1 << beyond)


def _with_one_more(counts: list[float], chance: float) -> list[float]:
    """The chances of holding no city, one, two and so on, with the chance of one more."""
    more, below = [], 0.0
    for count in counts:
        more.append(count + (below - count) * chance)
        below = count
    more.append(below * chance)
    return more
