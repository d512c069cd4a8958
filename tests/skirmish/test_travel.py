"""A whole roster goes to another device and comes back."""

import json
from contextlib import closing

import pytest

from arcani.chance.proofs import digest_of, new_secret
from arcani.errors import Clash, Refused
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Source
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.store.database import Database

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


@pytest.mark.both_databases
def test_what_both_sides_did_is_joined_unasked_and_both_end_alike(database, home, pocket, away):
    away.check(PIP, "hide", [2])
    away.learn(PIP, "evade")
    away.add("Latecomer", weapon="Pike")
    away.amend(OWL, name="Hoot")
    home.add("Latecomer", weapon="Sabre")
    home.finish("lost", [OWL, PIP], scenario="The ford")
    home.remove("Rifleman Latchkey")
    points = home.card(PIP).figure.points

    said = bring_in(database, file_of(pocket))[1].text
    assert "4 new entries" in said
    assert "one is now Latecomer 2" in said
    assert [home.card(name).figure.weapon for name in ("Latecomer", "Latecomer 2")] == [
        "Sabre",
        "Pike",
    ]
    assert home.card(PIP).figure.points == points - 1
    assert "The ford" in home.card("Hoot").history[-1].text
    assert "Taken off: Rifleman Latchkey" in bring_in(pocket, file_of(database))[1].text
    assert by_name(away) == by_name(home)
    assert "nothing new" in bring_in(database, file_of(pocket))[1].text


def by_name(roster):
    return {figure.name: figure for figure in roster.sheet().figures.values()}


def spend_three(roster, skill):
    for _ in range(3):
        roster.learn(PIP, skill)


CLASHES = {
    "same points": (lambda r: spend_three(r, "evade"), lambda r: spend_three(r, "track")),
    "one scenario": (
        lambda r: r.finish("won", scenario="The ford"),
        lambda r: r.finish("lost", scenario="the Ford"),
    ),
    "the weapon": (lambda r: r.amend(PIP, weapon="Drum"), lambda r: r.amend(PIP, weapon="Fife")),
    "the points": (lambda r: r.amend(PIP, points=9), lambda r: r.amend(PIP, points=7)),
    "taken off": (lambda r: r.remove(PIP), lambda r: r.learn(PIP, "evade")),
    "and changed on": (lambda r: r.amend(PIP, notes="Brave"), lambda r: r.remove(PIP)),
}


@pytest.mark.parametrize("choice", ["replace", "keep"])
@pytest.mark.parametrize("about", CLASHES)
def test_a_real_clash_names_what_each_choice_loses(database, home, pocket, away, about, choice):
    home.amend(PIP, points=3)
    bring_in(pocket, file_of(database))
    for roster, change in zip((home, away), CLASHES[about], strict=True):
        change(roster)
    winner, before = by_name(away if choice == "replace" else home), file_of(database)
    written = {*texts(home), *texts(away)}
    with pytest.raises(
        Clash, match=f"(?s){about}.*If the file wins, you lose .+ this copy wins, you"
    ):
        bring_in(database, file_of(pocket))
    assert file_of(database) == before

    bring_in(database, file_of(pocket), **{choice: True})
    assert by_name(home) == winner
    assert written <= set(texts(home))
    bring_in(database, file_of(pocket))
    bring_in(pocket, file_of(database))
    assert by_name(away) == by_name(home) == winner


def test_the_same_purchase_on_both_sides_counts_once(database, home, pocket, away):
    for roster in (home, away):
        roster.learn(PIP, "evade")
    bring_in(database, file_of(pocket))
    assert by_name(home) == by_name(away)


def test_healing_on_one_side_does_not_raise_the_dead_of_the_other(database, home, pocket, away):
    home.amend(PIP, wounds="light")
    bring_in(pocket, file_of(database))
    home.amend(PIP, wounds="dead")
    away.heal()
    bring_in(database, file_of(pocket))
    assert home.card(PIP).figure.wounds == "dead"


def test_another_roster_of_that_name_is_a_clash_that_names_every_figure(database, home, pocket):
    Rosters(pocket).create("Rifles").add("Stranger")
    with pytest.raises(Clash, match=f"(?s)another roster.*{PIP}.*Stranger"):
        bring_in(database, file_of(pocket))
    bring_in(database, file_of(pocket), replace=True)
    assert list(by_name(home)) == ["Stranger"]


def test_an_empty_roster_travels_with_its_rules_and_cannot_change_anothers(database, home, pocket):
    Rosters(pocket).create("Rifles", skirmish_rules().for_roster(points=7))
    with pytest.raises(Refused, match="other rules"):
        bring_in(database, file_of(pocket), replace=True)
    bring_in(database, file_of(pocket), "Veterans")
    Rosters(database).open("Veterans").add("First")
    assert Rosters(database).open("Veterans").card("First").figure.points == 7


def test_the_file_does_not_let_a_player_foresee_the_dice(database, pocket):
    sample_roster(database, "Rifles", seed="one")
    bring_in(pocket, file_of(database))

    def faces(where):
        rifles = Rosters(where).open("Rifles")
        return [rifles.check(PIP, "hide").checks[0].roll for _ in range(20)]

    assert new_secret("one").encode() not in file_of(database).data
    assert faces(database) != faces(pocket)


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
    "newer format": lambda file: file.data.replace(b'"version": 2', b'"version": 3'),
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
    arcani(f"roster set Copy '{PIP}' --weapon Fife")
    arcani("roster export Copy copy.json --whole")
    home.amend(PIP, weapon="Drum")
    assert "or --keep" in arcani("roster import rifles copy.json", status=2).err
    assert "Set aside 1 entry" in arcani("roster import rifles copy.json --replace").out
    with pytest.raises(Refused, match="This is a whole roster"):
        home.import_file("rifles.json")
