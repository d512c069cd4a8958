"""The changes that the player's page makes. Each says what its maker saw."""

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool

from arcani.referee.campaigns.changes import Changes
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.web.campaigns.orders import Saved, saved
from arcani.web.campaigns.table_battles import TableResult

router = APIRouter(prefix=f"{SEAT}/changes", include_in_schema=False)


class InTurn(Body):
    turn: int
    rewinds: int


class OrdersChange(InTurn):
    seen: dict[str, str]
    text: str


class ReadyChange(InTurn):
    seen: dict[str, str]
    ready: bool


class BattleChange(InTurn):
    seen: TableResult | None
    result: TableResult


@router.post("/orders")
async def change_orders(body: OrdersChange, seat: OwnSeat, database: Store) -> Saved:
    changes = Changes(database, seat, body.turn, body.rewinds)
    return saved(await run_in_threadpool(changes.orders, body.seen, body.text))


@router.post("/ready", status_code=204)
def change_ready(body: ReadyChange, seat: OwnSeat, database: Store) -> None:
    Changes(database, seat, body.turn, body.rewinds).ready(body.seen, ready=body.ready)


@router.post("/battle", status_code=204)
def change_battle(body: BattleChange, seat: OwnSeat, database: Store) -> None:
    seen = body.seen.parsed() if body.seen else None
    Changes(database, seat, body.turn, body.rewinds).battle(seen, body.result.parsed())
