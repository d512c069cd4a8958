"""What a release stored, kept so that every later release can be held to opening it.

A release that changes a stored format adds a folder of its own, and leaves the others alone:
`python -m tests.promises.stored tests/promises/format_5`.
"""

import json
import shlex
import sys
from contextlib import chdir
from pathlib import Path

from typer.testing import CliRunner

from arcani.cli.main import app
from arcani.raid.orders import Verb
from tests.conftest import EXAMPLES
from tests.record.clubs import THEFT, another_database, give, new_club, resolve
from tests.spies.town import TOWN

FIRST = Path(__file__).with_name("format_1")
FORMATS = sorted(FIRST.parent.glob("format_*"))

READINGS = [
    "campaign list",
    *(f"campaign {paper} running" for paper in ("state", "log", "battle", "seats", "gazette")),
    *(f"campaign report running {kingdom}" for kingdom in ("Franks", "Huns")),
    "campaign report running Huns --turn 2",
    "campaign orders running Franks",
    "campaign schedule running",
    "campaign notices running",
    *(f"campaign {paper} finished" for paper in ("state", "chronicle")),
    "campaign report finished Franks",
    "roster list",
    *(f"roster {paper} rifles" for paper in ("show", "log")),
]
_SINCE_THE_FIRST = [
    *(f"campaign {paper} season" for paper in ("state", "log", "gazette")),
    "campaign letters season Huns",
    "raid show mill raiders",
    *(f"raid show snatch {side}" for side in ("raiders", "sentries")),
    "campaign log marches",
    "campaign tie running",
    *(f"campaign {paper} fog" for paper in ("state", "log", "dossier", "waiting")),
    *(f"campaign report fog {kingdom}" for kingdom in ("Excise", "Owlers")),
]

_FORD = """
name = "The Ford"
language = "Ferach"
dawn = 9
earliest-dawn = 7
table = "2 x 2 ft"
zones = [
  { letter = "A", name = "Bank", x = 20, y = 50, dark = true, entry = true, exit = true },
  { letter = "B", name = "Tent", x = 80, y = 50, dark = true, scenery = "camp" },
]
ways = [{ between = ["A", "B"], kind = "ford" }]
sentries = [{ name = "Guy", round = ["B"], quality = "raw", sleeps-until = "raised", goal = true }]
"""
_SNATCH = {"in": "go A", "wade": "go B roll 9", "blow": "knock-out Guy roll 9", "lift": "carry Guy"}
_PARTY = "--roster rifles --figure 'Sergeant Grubb' --figure 'Chosen Orc Tobb'"
_FILES = {
    "siege.toml": 'battles = "table"\n' + (EXAMPLES / "frontier.toml").read_text("utf-8"),
    "club.toml": "[intrigue]\nrelocate-fee = 7\n",
    "second.txt": "Ragnar the Tall: march 0706\nGundo: ride-and-guard Clodio\nClodio: hire Zoë",
    "third.txt": "Ragnar the Tall: march 0906\nWulfram: sabotage 0906\nGundo: ride-and-guard Zoë",
    "leave.txt": "Sergeant Grubb: leave",
    "enter.txt": "Sergeant Grubb: go A",
    "ford.toml": _FORD,
    **{
        f"{name}.txt": f"Sergeant Grubb: {order}\nChosen Orc Tobb: help Sergeant Grubb"
        for name, order in _SNATCH.items()
    },
    "deals.txt": "Franks: give Huns 500\nFranks: share Huns",
    "fourth.txt": "Wulfram: assassinate Edeco\nMerovech: task Fête the victors",
    "fog.toml": TOWN,
    "excise.txt": "Pell: investigate Salt Barn\nQuill: task Watch the quay",
    "owlers.txt": "Wick: task Move the tubs\nOwlers: plant Salt Barn: It is empty.",
    "again.txt": "Pell: kidnap Mother Rook\nQuill: task Search the church",
}
_HISTORY = f"""
campaign new running --scenario siege.toml --seed 1
campaign orders running Franks {shlex.quote(str(EXAMPLES / "franks-turn-1.txt"))}
campaign resolve running
campaign edit running --kingdom Huns --gold 12345
campaign amend running --rules club.toml
campaign resolve running --turn 2
campaign rewind running --to 2
campaign orders running Franks second.txt
campaign resolve running
campaign orders running Franks third.txt
campaign resolve running
campaign orders running Franks fourth.txt
roster new pikes
roster add pikes Pikeman --count 2
campaign tie running Huns pikes
campaign battle running 0906 --winner Huns
campaign battle running 0906 --winner Franks --casualty Edeco=light --figure 'pikes/Pikeman 1=dead'
campaign seats running --issue Huns --new-player
campaign schedule running 'Wednesday 20:00 Europe/London' --bot-after 2
campaign schedule running --pause
campaign notices running --add json://127.0.0.1:9/unused
campaign new finished --scenario two-kings --seed 1
campaign bot finished Franks Huns
campaign resolve finished
campaign resolve finished
campaign resolve finished
campaign end finished
roster import rifles {shlex.quote(str(EXAMPLES / "rifles.csv"))}
roster set rifles 'Sergeant Grubb' --race Orc --weapon Sabre --notes 'Snores' --profile Cost=42
roster set rifles 'Sergeant Grubb' --profile Wounds=3 --profile Melee=+2
roster check rifles 'Sergeant Grubb' climb --roll 1
roster check rifles 'Chosen Orc Tobb' bluff --language Ferach --roll 9 --roll 9
roster finish rifles won --scenario 'The mill'
roster learn rifles 'Rifleman Snagg' evade
roster undo rifles
roster add rifles Mistake
roster remove rifles Mistake
raid new mill --site mill --roster rifles --figure 'Rifleman Snagg' --seed 1
raid new lost --site mill --roster rifles --figure 'Sergeant Grubb' --seed 1
raid orders lost raiders enter.txt
raid orders lost raiders leave.txt
raid export lost raid.json
raid new snatch --site ford.toml {_PARTY} --sentries player --seed 1
raid orders snatch raiders in.txt
raid orders snatch raiders wade.txt
raid orders snatch raiders blow.txt
raid orders snatch raiders lift.txt
campaign new season --scenario two-kings --edition 2 --theme black-powder --seed 1
campaign write season Franks 'Trust me' --to Huns --unsigned
campaign orders season Franks deals.txt
campaign bot season Huns
campaign resolve season
campaign export season season.json
campaign import season.json --db hall.db
campaign resolve season --turn 2 --db hall.db
campaign export season season.json --db hall.db
campaign edit season --kingdom Huns --gold 1
campaign import season.json --replace
campaign export season season.json
campaign new fog --scenario fog.toml --seed 1
campaign dossier fog 'The Hall' 'Its cellar has a second door.'
campaign orders fog Excise excise.txt
campaign orders fog Owlers owlers.txt
campaign task fog Quill --success 60 --corner 10 --against Owlers --answer 'A lugger is due.'
campaign resolve fog
campaign answer fog Wick 'They are under the church.'
campaign edit fog --character Lark --held-by Owlers
campaign orders fog Excise again.txt
campaign resolve fog
campaign orders fog Excise excise.txt
campaign task fog Quill --success 35
campaign export fog fog.json
roster export rifles rifles.json --whole
campaign export running running.json
campaign export finished finished.json
roster export rifles rifles.csv
"""


def run(line, db="arcani.db"):
    result = CliRunner().invoke(app, ["--db", db, *shlex.split(line)], catch_exceptions=False)
    assert result.exit_code == 0, f"{line}: {result.output}"
    return json.loads(result.stdout) if line.endswith("--json") else result.stdout


def play_missions():
    """One mission's raid that a turn has settled, and another that is half played."""
    with another_database("arcani.db") as database:
        club = new_club(database, raids_at_once=True, rosters=("Owls", "Stoats"))
        alans = club.seat("Alans")
        club.edit({"legions": [{"name": "Guard", "at": "0703"}]})
        for turn in (1, 2):
            alans.give_orders(THEFT, ready=False)
            give(alans.missions.begin("Owl"), Verb.WAIT)
            if turn == 1:
                resolve(club)
    run("campaign export marches marches.json")


def record():
    for name, text in _FILES.items():
        Path(name).write_text(text, "utf-8")
    for line in _HISTORY.strip().splitlines():
        run(line)
    play_missions()
    link = run("campaign seats running --issue Huns").split("#")[1].split()[0]
    run("backup backup.arcani")
    shown = {line: run(f"{line} --json") for line in READINGS + _SINCE_THE_FIRST}
    Path("shown.json").write_text(json.dumps({"token": link, "shown": shown}) + "\n")
    for name in _FILES:
        Path(name).unlink()
    for spare in ("arcani.db.last-backup", "hall.db"):
        Path(spare).unlink()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    with chdir(sys.argv[1]):
        record()
