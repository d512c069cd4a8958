"""A whole roster goes to another device and comes back."""

import json
from contextlib import closing

import pytest

from arcani.errors import Conflict, Refused
from arcani.formats.source import Source
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.rulebook.skirmish_rules import skirmish_rules
from arcani.store.database import Database
from arcani.store.entries import digest_of

OWL, PIP = "Rifleman Owl", "Drummer Pip"


def file_of(database):
    return Source("rifles.json", whole_roster(database, "Rifles")[1])


def texts(roster):
    return [entry.text for entry in roster.log()]


@pytest.fixture
def home(database):
    roster = sample_roster(database, "Rifles", seed="home")
    roster.check(OWL, "climb", [1])
    roster.finish("won", scenario="The mill")
    roster.learn(PIP, "evade")
    roster.undo()
    roster.remove("Corporal Nettle")
    roster.ask(OWL, "listen")
    return roster


@pytest.fixture
def pocket(tmp_path):
    with closing(Database(tmp_path / "pocket.db")) as database:
        yield database


@pytest.fixture
def away(database, home, pocket):
    return Rosters(pocket).open(bring_in(pocket, file_of(database))[0])


@pytest.mark.both_databases
def test_it_arrives_with_its_log_and_history_and_can_be_undone_there(home, away):
    assert away.sheet().figures == home.sheet().figures
    assert away.log()[1:] == home.log()
    assert away.card(PIP).history == home.card(PIP).history
    [question] = away.sheet().questions
    assert away.answer(question.number, present=False).belief
    removal = next(entry for entry in away.log() if entry.kind == "remove")
    away.undo(removal.number)
    assert away.card("Corporal Nettle").figure.points == 3


@pytest.mark.both_databases
def test_it_comes_back_again_and_again_unasked_and_keeps_its_link(database, home, pocket, away):
    token = home.issue_link().partition("#")[2]
    for die in (2, 3):
        seen = home.revision()
        made = away.check(PIP, "hide", [die])
        assert bring_in(database, file_of(pocket))[1].text.endswith("with 1 new entry.")
        assert made.text in texts(home)
        assert home.revision() > seen
    home.heal()
    bring_in(pocket, file_of(database))
    assert away.sheet().figures == home.sheet().figures
    assert Links(database).look_up(token).subject == "Rifles"


@pytest.mark.parametrize("played_away", [True, False])
def test_what_was_done_here_meanwhile_is_replaced_only_if_asked(
    database, home, pocket, away, played_away
):
    if played_away:
        away.check(PIP, "hide", [2])
    home.add("Latecomer")
    before, [*_, his_number] = file_of(database), home.sheet().figures
    with pytest.raises(Conflict, match=r"1 entry here that the file lacks.*Latecomer") as clash:
        bring_in(database, file_of(pocket))
    assert ("nothing new" in str(clash.value)) != played_away
    assert file_of(database) == before

    bring_in(database, file_of(pocket), "Both")
    assert file_of(database) == before
    bring_in(database, file_of(pocket), replace=True)
    assert home.sheet().figures == away.sheet().figures
    bring_in(database, file_of(pocket))
    assert sum("It replaced 1 entry made here." in text for text in texts(home)) == 1
    home.add("Another")
    assert max(home.sheet().figures) > his_number


def test_an_empty_roster_travels_with_its_rules_and_cannot_change_anothers(database, home, pocket):
    Rosters(pocket).create("Rifles", skirmish_rules().for_roster(points=7))
    with pytest.raises(Refused, match="other rules"):
        bring_in(database, file_of(pocket), replace=True)
    bring_in(database, file_of(pocket), "Veterans")
    Rosters(database).open("Veterans").add("First")
    assert Rosters(database).open("Veterans").card("First").figure.points == 7


def test_the_file_does_not_let_a_player_foresee_the_dice(database, pocket):
    for where, seed in ((database, "one"), (pocket, "another")):
        sample_roster(where, "Rifles", seed=seed)
    assert file_of(database) == file_of(pocket)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_outlives_an_editor(database, home, pocket, encoding):
    tidied = json.dumps(json.loads(file_of(database).data), indent=2, ensure_ascii=False)
    bring_in(pocket, Source("x", tidied.replace("\n", "\r\n").encode(encoding)))
    assert Rosters(pocket).open("Rifles").sheet().figures == home.sheet().figures


def forged(file, change):
    data = json.loads(file.data)
    head = {key: data.pop(key) for key in ("format", "version", "checksum")}
    change(data)
    return json.dumps(head | {"checksum": digest_of(data)} | data).encode()


FAULTS = {
    "cut short": lambda file: file.data[:-40],
    "checksum": lambda file: file.data.replace(b'"points": 2', b'"points": 9'),
    "newer Arcani": lambda file: file.data.replace(b'"version": 1', b'"version": 2'),
    "not a whole roster": lambda _: b"name,agility\nOwl,1",
    "not a skill": lambda file: forged(file, lambda d: d["figures"]["1"].update(skills={"fly": 1})),
    "level": lambda file: forged(file, lambda d: d["figures"]["1"].update(skills={"evade": 99})),
    "do not agree": lambda file: forged(file, lambda d: d["log"].append(d["log"][0])),
    "control": lambda file: forged(file, lambda d: d["log"][0]["entry"].update(text="\x1b[2J")),
    "entry 7": lambda file: forged(file, lambda d: d["log"][-1].update(attempt=None)),
    "misshapen": lambda file: forged(file, lambda d: d.update(rules=[])),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_file_is_refused_with_its_cause(database, home, cause):
    before = file_of(database)
    with pytest.raises(Refused, match=f"bad.json(, line 1)?: .*{cause}"):
        bring_in(database, Source("bad.json", FAULTS[cause](before)), replace=True)
    assert file_of(database) == before


def test_the_command_line_takes_it_both_ways(arcani, home):
    arcani("roster export rifles rifles.json --whole")
    assert "7 new entries" in arcani("roster import Copy rifles.json").out
    home.heal()
    assert "Nothing was changed" in arcani("roster import rifles rifles.json", status=2).err
    assert "replaced 1 entry" in arcani("roster import rifles rifles.json --replace").out
    with pytest.raises(Refused, match="This is a whole roster"):
        home.import_file("rifles.json")
