"""Every request that a player can make, for comparing the answers in two games."""

from tests.web.campaigns.conftest import SEAT
from tests.web.routes import ROUTES

SHEETS = [
    "Wulfram: poison Edeco\nAnsa: relocate Worms\nGundo: steal 0906",
    "Wulfram: poison Scottas\nAnsa: assassinate Bleda\nGundo: guard Scottaz",
]
NOT_FOR_PLAYERS = ("/api/host", "/api/rosters")
QUERIES = [{}, {"turn": 1}, {"quarry": "Huns/Edeco"}, {"quarry": "Huns/Scottas"}]
QUERIES += [{"character": "Wulfram"}, {"target": "Huns/Edeco"}, {"target": "Huns/Scottas"}]
RESULT = {"at": "0906", "winner": "Franks"}
BODIES = {
    f"{SEAT}/orders/check": [{"text": text} for text in SHEETS],
    f"{SEAT}/orders": [{"text": text} for text in SHEETS],
    f"{SEAT}/ready": [{}],
    f"{SEAT}/battles/result": [RESULT | {"casualties": {"Scottas": "dead"}}, RESULT],
    f"{SEAT}/battles/confirmation": [RESULT],
}
GUARDED = {
    f"{SEAT}/orders": [{"seen": {}, "text": text} for text in SHEETS],
    f"{SEAT}/ready": [{"seen": {}, "ready": ready} for ready in (True, False)],
    f"{SEAT}/battles/result": [RESULT | {"seen": "nothing"}],
}
TURNLESS = {
    f"{SEAT}/legion-roster": {"legion": "Salian Host", "roster": "Franks"},
    f"{SEAT}/mission": {"turn": 2, "figure": None},
    f"{SEAT}/notes": {"seen": "", "notes": "Mine"},
    f"{SEAT}/letters": {"text": "Peace?", "to": ["Huns"]},
    f"{SEAT}/letters/read": {"numbers": [1, 2]},
    f"{SEAT}/letters/muted": {"sender": "Huns", "muted": False},
    f"{SEAT}/player": {"player": "Ann"},
    f"{SEAT}/shield": {"shield": 9},
    f"{SEAT}/practice/next": {"kingdoms": 2, "bot": "good"},
}


def everything(franks, turn, rewinds, sheets=(), queries=()):
    """Make every request, and yield its answer. `sheets` and `queries` are more to try."""
    for route in (r for r in ROUTES if r.needs_link and not r.path.startswith(NOT_FOR_PLAYERS)):
        if route.method == "GET":
            requests = [{"params": q} for q in [*QUERIES, *queries] if q.keys() <= route.query]
        else:
            bodies = [body | {"turn": turn} for body in BODIES.get(route.path, [])]
            if route.path in (f"{SEAT}/orders/check", f"{SEAT}/orders"):
                bodies += [{"text": text, "turn": turn} for text in sheets]
            opening = {"turn": turn, "rewinds": rewinds}
            bodies += [body | opening for body in GUARDED.get(route.path, [])]
            turnless = TURNLESS.get(route.path, {"notes": "Mine"})
            requests = [{"json": body} for body in bodies or [turnless]]
        for request in requests:
            response = franks.request(route.method, route.filled(), **request)
            yield str(route), response.status_code, dict(response.headers), response.content
