"""A new field with a default takes one declaration, and no migration."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arcani
from arcani.declared import from_json
from arcani.intrigue import Health
from arcani.store.worlds import StoredWorld
from tests.promises.stored import FIRST

WITH_A_NEW_FIELD = """
import json
from dataclasses import replace
from arcani.declared import to_json
from arcani.referee import Campaigns, Database, verify
from arcani.referee.campaigns.transactions import writing
from arcani.store.entries import Consequence, Edit
from arcani.web.campaigns.reports import board as board_of

verify("running.json", report="kept.json")
database = Database("arcani.db")
campaign = Campaigns(database).open("running")
world = campaign.world()
famous = {name: replace(one, fame=one.fame + 7) for name, one in world.characters.items()}
with writing(database, "running") as game:
    game.record(Edit({}), Consequence(world=replace(world, characters=famous)))
campaign.edit({"characters": [{"name": "Ansa", "health": "light"}]})
campaign.resolve()
seat = campaign.seat("Franks")
board = to_json(board_of(seat, database))
print(json.dumps([to_json(seat.report())["characters"], board["present"]]))
"""


def test_a_new_field_on_a_character_is_stored_kept_and_shown_to_his_kingdom_alone(tmp_path):
    kept = json.loads((FIRST / "shown.json").read_text())["shown"]["campaign report running Huns"]
    shutil.copytree(FIRST, tmp_path, dirs_exist_ok=True)
    (tmp_path / "kept.json").write_text(json.dumps(kept))
    world = shutil.copytree(Path(arcani.__file__).parent, tmp_path / "arcani") / "intrigue/world.py"
    last_field = "    health: Health = Health.GOOD\n"
    world.write_text(world.read_text().replace(last_field, f"{last_field}    fame: int = 0\n"))

    run = [sys.executable, "-c", WITH_A_NEW_FIELD]
    for shown in json.loads(subprocess.check_output(run, cwd=tmp_path)):
        fame = {(one["kingdom"], one.get("fame")) for one in shown if "rank" in one}
        assert fame == {("Franks", 7), ("Huns", None)}


@pytest.mark.parametrize("wrong", [{"health": "well"}, {"at": "nowhere"}, {"colour": "red"}])
def test_a_stored_character_of_another_shape_is_refused(wrong):
    stored = json.loads((FIRST / "running.json").read_text())["turns"][0]["world"]
    assert Health.GOOD in {
        c.health for c in from_json(StoredWorld, stored, map=None).characters.values()
    }
    stored["characters"][0] |= wrong
    with pytest.raises(ValueError, match="characters"):
        from_json(StoredWorld, stored, map=None)
