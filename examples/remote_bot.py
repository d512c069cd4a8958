"""A bot that plays one seat through the JSON API, with only the standard library.

python examples/remote_bot.py 'http://127.0.0.1:8000/play#TOKEN'
"""

import json
import sys
import time
from fractions import Fraction
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SECONDS_BETWEEN_LOOKS = 2


class Seat:
    def __init__(self, link: str) -> None:
        page, _, token = link.partition("#")
        self.api = page.removesuffix("/play") + "/api/campaigns/seat/"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def ask(self, method: str, route: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + route, data, self.headers, method=method), timeout=60) as r:
            return json.load(r)


def decide(options: dict[str, Any]) -> list[str]:
    """Each agent stabs whomever he is likeliest to kill, or else trains, while the gold lasts."""
    lines, gold = [], options["gold"]
    for name, choices in options["characters"].items():
        can = {one["verb"]: one for one in choices if not one["obstacle"] and one["fee"] <= gold}
        if order := can.get("assassinate"):
            best = max(order["aims"], key=lambda aim: Fraction(aim["chances"]["success"]))
            lines.append(f"{name}: assassinate {best['aim']}")
        elif order := can.get("train"):
            lines.append(f"{name}: train")
        gold -= order["fee"] if order else 0
    return lines


def play(seat: Seat) -> None:
    """Give orders for each turn that awaits them, until the game is over."""
    while not (status := seat.ask("GET", "status"))["over"]:
        if status["kingdoms"][status["kingdom"]] != "awaited":
            time.sleep(SECONDS_BETWEEN_LOOKS)
            continue
        options = seat.ask("GET", "options")
        sheet = {"turn": options["turn"], "text": "\n".join(decide(options)), "ready": True}
        try:
            saved = seat.ask("PUT", "orders", sheet)
            print(f"Turn {saved['turn']}: orders given, for {saved['fees']} gold.")
        except HTTPError as refusal:
            if refusal.code != 409:  # that one means the turn closed first, so look again
                raise
    print("Won by", ", ".join(seat.ask("GET", "report")["outcome"]["winners"]) or "nobody")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        play(Seat(sys.argv[1]))
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["error"])
