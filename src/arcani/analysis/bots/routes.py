"""The way to somewhere that is too far for one order."""

from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.view import View

MOST_MARCHES = 5


class Routes:
    """Over the places that a kingdom knows, each within range of the last."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._moves: dict[Hex, dict[Hex, int]] = {}

    def moves_to(self, goal: Hex) -> dict[Hex, int]:
        """How many Relocate orders it takes from each known place that has a way there."""
        if goal not in self._moves:
            view, moves, edge = self._view, {goal: 0}, [goal]
            for at in edge:
                for stop in view.in_range(at).intersection(view.place_at).difference(moves):
                    moves[stop] = moves[at] + 1
                    edge.append(stop)
            self._moves[goal] = moves
        return self._moves[goal]

    def next_stop(self, start: Hex, goal: Hex) -> SeenPlace | None:
        """On the shortest way, out of rivals' sight if it can be. With no way known, any nearer."""
        view, moves = self._view, self.moves_to(goal)
        stops = view.in_range(start).intersection(view.place_at) - {start}

        def further(at: Hex) -> tuple[int, bool, int, Hex]:
            foreign = view.place_at[at].owner not in (None, view.kingdom)
            return moves.get(at, len(moves)), foreign, view.map.distance(at, goal), at

        best = min(stops, key=further, default=None)
        if best is None or start == goal:
            return None
        nearer = best in moves or view.map.distance(best, goal) < view.map.distance(start, goal)
        return view.place_at[best] if nearer else None


def march_toward(view: View, start: Hex, goal: Hex) -> Hex | None:
    """The end of one march along the shortest way there, if there is a way."""
    return view.map.toward(start, goal, view.rules.march, view.rules.march * MOST_MARCHES)


def home_of(view: View) -> Hex:
    """Where the kingdom's capital is or, if it has none, any of its people."""
    home = view.places.get(view.capital) or next(iter(view.characters.values()), None)
    return home.at if home else view.map.corners[0]
