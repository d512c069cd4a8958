"""Legal sites that are far too large to solve, each large in its own way."""

from functools import partial
from itertools import combinations
from random import Random
from string import ascii_uppercase

import tomli_w

from arcani import limits

_LETTERS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]


def site(
    zones: int, sentries: int, dawn: int, *, ways: int = 0, kind: str = "open", tasks: int = 1
) -> str:
    """Write a site whose zones lie in a ring, with `ways` more of one kind across it."""
    letters = _LETTERS[:zones]
    ring = [{letters[n - 1], letters[n]} for n in range(zones)]
    others = [pair for pair in combinations(letters, 2) if set(pair) not in ring]
    across = Random(0).sample(others, ways)
    return tomli_w.dumps(
        {
            "name": "The Maze",
            "language": "Ferach",
            "dawn": dawn,
            "zones": [_zone(letters, n) for n in range(zones)],
            "ways": [{"between": sorted(pair)} for pair in ring]
            + [{"between": pair, "kind": kind} for pair in across],
            "tasks": [_task(letters, n) for n in range(tasks)],
            "sentries": [_sentry(letters, n) for n in range(sentries)],
        }
    )


def _zone(letters: list[str], n: int) -> dict[str, object]:
    return {
        "letter": letters[n],
        "name": f"Room {letters[n]}",
        "x": n % 10 * 10,
        "y": n // 10 * 10,
        "dark": n % 2 == 0,
        "cover": n % 3 == 0,
        "overlooks": [letters[n - 1], letters[n - 2]],
        **dict.fromkeys(["entry", "exit", "clothes"], n % 4 == 0),
    }


def _task(letters: list[str], n: int) -> dict[str, object]:
    zone = letters[(len(letters) // 2 + n) % len(letters)]
    return {
        "id": f"t{n}",
        "name": f"Chest {n}",
        "zone": zone,
        "action": "pick-lock",
        "goal": n == 0,
    }


def _sentry(letters: list[str], n: int) -> dict[str, object]:
    beat = [letters[(3 * n + step) % len(letters)] for step in range(2 + n % 5)]
    return {"name": f"Sentry {n + 1}", "round": beat + beat[-2:0:-1]}


_ZONES, _SENTRIES, _TURNS = limits.SITE_ZONES, limits.RAID_FIGURES - 1, limits.RAID_TURNS
_WAYS, _TASKS = limits.SITE_WAYS - _ZONES, limits.SITE_TASKS

SITES = {
    "52 zones and 20 sentries": partial(site, _ZONES, 20, 30, ways=40),
    "everything at its limit": partial(site, _ZONES, _SENTRIES, _TURNS, ways=_WAYS, tasks=_TASKS),
    "a crowd in three zones": partial(site, 3, _SENTRIES, _TURNS),
    "a crowd for a few turns": partial(site, _ZONES, _SENTRIES, 6, ways=_WAYS),
    "one sentry for 100 turns": partial(site, _ZONES, 1, _TURNS),
    "two sentries for 48 turns": partial(site, _ZONES, 2, 48),
    "open ways everywhere": partial(site, _ZONES, 1, 12, ways=_WAYS),
    "doors everywhere": partial(site, _ZONES, 2, 12, ways=_WAYS, kind="door"),
    "walls everywhere": partial(site, _ZONES, 2, 12, ways=_WAYS, kind="wall"),
    "a crowd for 20 turns": partial(site, 3, _SENTRIES, 20),
    "ten sentries for 90 turns": partial(site, 3, 10, 90),
    "tasks everywhere": partial(site, 3, 1, _TURNS, tasks=_TASKS),
}
