"""A public route for a monitor or a load balancer."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from arcani.web.access import Store
from arcani.web.features import Feature

router = APIRouter(tags=["hosting"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/health")
@router.head("/health", include_in_schema=False)
def health(database: Store) -> Health:
    """200 if the server can read its database, else 503. It tells nothing of any game."""
    database.check()
    return Health()


feature = Feature([router])
