"""What the player's page asks for to offer a character's orders, as the crowd in sight grows.

Two kingdoms stand within range of each other. One has a tenth as many agents as the other has
characters in its sight: 10 and 100, then 100 and 1,000. The page's request is that for one agent's
card, and then that for one rival's. Each goes through the whole app in this process, and the figure
is the median CPU time of five. The public `options`, every agent at every aim, is run once.
"""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from fastapi.testclient import TestClient

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.store.database import Database
from arcani.web.app import create_app
from benchmarks.report import report

GROWTH = 12
CROWDS = (100, 1000)
FRONTIER = Path(__file__).parents[1] / "examples" / "frontier.toml"
REQUESTS = {
    "An agent's card": "choices?character=Agent 0",
    "A rival's card": "choices?target=Huns/Noble 0",
}


def main() -> None:
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "crowd.db"))) as database:
        few, many = (_seat(database, crowd) for crowd in CROWDS)
        for what, path in REQUESTS.items():
            growth, figure = _compared(few, many, path)
            what = f"{what}, with {CROWDS[1]:,} in sight against {CROWDS[0]}"
            report(what, figure, f"at most {GROWTH} times", growth <= GROWTH)
        print(f"The public options: {_compared(few, many, 'options', runs=1)[1]}")


def _seat(database: Database, crowd: int) -> TestClient:
    campaign = Campaigns(database).new(f"crowd-{crowd}", FRONTIER, seed="crowd")
    agent = {"kingdom": "Franks", "rank": "agent", "base": "Tournai"}
    noble = {"kingdom": "Huns", "rank": "count", "base": "Trier"}
    agents = [agent | {"name": f"Agent {n}", "level": 1 + n % 9} for n in range(crowd // 10)]
    campaign.edit({"characters": agents + [noble | {"name": f"Noble {n}"} for n in range(crowd)]})
    campaign.resolve(1)  # a kingdom looks about as a turn opens
    assert len(campaign.seat("Franks").view().sighted) >= crowd
    token = Seating(database, campaign).issue("Franks").partition("#")[2]
    app = create_app(database, background=False)
    return TestClient(app, "http://localhost", headers={"Authorization": f"Bearer {token}"})


def _compared(few: TestClient, many: TestClient, path: str, runs: int = 5) -> tuple[float, str]:
    (small, _), (large, size) = _cost(few, path, runs), _cost(many, path, runs)
    figure = f"{large * 1000:.0f} ms against {small * 1000:.0f}, and {size / 1000:,.0f} KB"
    return large / small, f"{large / small:.1f} times ({figure})"


def _cost(client: TestClient, path: str, runs: int) -> tuple[float, int]:
    times = []
    for _ in range(runs):
        start = process_time()
        answer = client.get(f"/api/campaigns/seat/{path}").raise_for_status()
        times.append(process_time() - start)
    return median(times), len(answer.content)


if __name__ == "__main__":
    main()
