"""A kept status is given only while a fresh one would be the same."""

from unittest.mock import patch

import pytest

from arcani.referee import Campaigns, Seat, restore
from arcani.referee.backups import back_up
from tests.unattended import conftest as unattended
from tests.web.campaigns.conftest import AT_WORMS, SEAT
from tests.web.conftest import client_of

clock = unattended.clock
STATUS = f"{SEAT}/status"


@pytest.mark.both_databases
def test_it_follows_every_change_and_is_not_made_again_without_one(
    app, database, rhine, link, clock, tmp_path
):
    franks, backup = client_of(app, link("Franks")), back_up(database, tmp_path / "before.db.gz")[0]
    changes = [
        lambda: rhine.seat("Franks").give_orders("Wulfram: train", ready=False),
        lambda: rhine.seat("Huns").set_ready(),
        lambda: rhine.timetable.change(unattended.WEEKLY),
        lambda: rhine.resolve(),
        lambda: rhine.edit(AT_WORMS),
        lambda: clock.advance(weeks=2),
        lambda: rhine.seat("Huns").enter_battle("0906", "Huns"),
        lambda: rhine.rewind(1),
        lambda: rhine.set_bot("Huns"),
        lambda: restore(backup, replace=True),
    ]
    for change in changes:
        before = franks.get(STATUS).json()
        change()
        # An answer to a query is never kept.
        assert before != franks.get(STATUS).json() == franks.get(f"{STATUS}?a").json()

    with patch.object(Seat, "sheet") as sheet:
        assert franks.get(STATUS).json()["turn"] == 1
    sheet.assert_not_called()
    Campaigns(database).delete("rhine")
    assert franks.get(STATUS).status_code == 401
