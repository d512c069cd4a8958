"""Exports, and what a player can check against one."""

import json
import os
import shutil
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from arcani.chance.proofs import digest_of
from arcani.formats.source import Source
from arcani.intrigue import sequence
from arcani.referee import Campaigns, verify
from arcani.referee.campaigns.record.differences import applied, difference
from arcani.referee.campaigns.record.exports import VERSION, start_body
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.referee.envelope import Unverified
from arcani.text.dispatch import earlier_dispatches
from arcani.text.document import as_text
from tests.campaigns.conftest import state
from tests.conftest import EXAMPLES
from tests.promises.stored import FIRST


@pytest.fixture
def exported(played):
    """Three turns with an edit, an amendment and a rewind, and what the Huns kept of them."""
    Path("before.txt").write_text(played("campaign report rhine Huns").out)
    played("campaign edit rhine --kingdom Huns --gold 12345")
    Path("after.json").write_text(played("campaign report rhine Huns --json").out)
    Path("club.toml").write_text("[intrigue]\nrelocate-fee = 7\n")
    played("campaign amend rhine --rules club.toml")
    played("campaign resolve rhine --turn 2")
    played("campaign rewind rhine --to 2")
    played("campaign orders rhine Franks -", stdin="Wulfram: assassinate Edeco")
    played("campaign resolve rhine")
    played("campaign orders rhine Huns -", stdin="Attila: relocate Worms")
    played("campaign export rhine game.json")
    return played


@pytest.fixture(params=["version 1", "the latest"])
def either(request):
    """`exported`, or a like game as 1.0 exported it. Gives the command, and the open turn."""
    if request.param == "the latest":
        return request.getfixturevalue("exported"), 3
    arcani = request.getfixturevalue("arcani")
    shutil.copy(FIRST / "running.json", "game.json")
    return arcani, 4


def entries_of(document):
    for turn in [*document["turns"], document["open"]]:
        yield from [*turn["edits"], *([turn] if "digest" in turn else [])]


def rewrite(change, *, reseal=False):
    """Alter the export, seeing each world whole. A careful forger works out every digest again."""
    document = json.loads(Path("game.json").read_text())
    folded = document["version"] > 1
    world = {key: part for key, part in document["first"].items() if key != "map"}
    worlds = [deepcopy(world)]
    for entry in entries_of(document):
        if "difference" in entry:
            world = applied(world, entry.pop("difference"))
            entry["world"] = deepcopy(world)
    change(document)
    if reseal:
        first = dict(document["first"])
        start = start_body(document["rules"], first.pop("map"), first)
        head = document["digest"] = digest_of([document["commitment"], start])
        for entry in entries_of(document):
            body = {key: value for key, value in entry.items() if key not in ("digest", "edits")}
            head = entry["digest"] = digest_of([head, body])
    with suppress(KeyError):  # a change may have left no turns to go through
        for entry in entries_of(document) if folded else ():
            if "world" in entry:
                worlds.append(entry.pop("world"))
                entry["difference"] = difference(*worlds[-2:])
    if reseal:
        del document["checksum"]
        document["checksum"] = digest_of(document)
    Path("game.json").write_text(json.dumps(document, indent=1))


def test_a_running_games_export_says_that_it_holds_every_secret(played):
    assert "every secret" in played("campaign export rhine game.json").out
    assert "every secret" in json.loads(Path("game.json").read_text())["warning"]
    assert Path("game.json").stat().st_mode & 0o077 == 0
    played("campaign end rhine")
    assert "secret" not in played("campaign export rhine game.json").out


def test_an_export_comes_back_whole_and_plays_on_the_same(exported):
    exported("campaign import game.json --db other.db")
    assert exported("campaign export rhine - --db other.db").out == Path("game.json").read_text()
    for db in ("", "--db other.db"):
        exported(f"campaign resolve rhine {db}")
    assert state(exported, "rhine --db other.db") == state(exported)


def test_an_import_never_overwrites(exported):
    assert "nothing new" in exported("campaign import game.json").out
    exported("campaign new other --kingdoms 2")
    assert "already a campaign" in exported("campaign import game.json --name other", status=2).err
    exported("campaign import game.json --name copy")
    assert state(exported, "copy") == state(exported)


def test_an_import_runs_no_code_that_the_file_names(either):
    exported, _ = either
    rewrite(lambda d: d["open"]["seats"]["Huns"].update(bot="os:abort"), reseal=True)
    assert "The good bot plays Huns." in exported("campaign import game.json --name copy").out


def test_a_player_checks_the_commitment_and_reports_with_no_database(exported, monkeypatch):
    commitment = json.loads(Path("after.json").read_text())["commitment"]
    Path("mailed.txt").write_text("> " + Path("before.txt").read_text().replace("\n", "\r\n> "))
    monkeypatch.setenv("ARCANI_DB", "never.db")
    for kept in ("before.txt", "after.json", "mailed.txt"):
        exported(f"campaign verify game.json --commitment {commitment.upper()} --report {kept}")
    proof = exported("campaign verify game.json --json").json
    assert proof["interventions"] == [[2, "edit"], [2, "amend"], [3, "rewind"]]
    assert not Path("never.db").exists()


def test_another_commitment_or_a_doctored_report_does_not_verify(exported):
    wrong = exported(f"campaign verify game.json --commitment {'0' * 64}", status=1)
    assert "not this game's commitment" in wrong.err
    for kept in map(Path, ["before.txt", "after.json"]):
        kept.write_text(kept.read_text().replace("Scottas", "Scotty"))
        verdict = exported(f"campaign verify game.json --report {kept}", status=1).err
        assert "differs from the report that this game gave Huns at turn 2" in verdict


def test_every_report_is_checked_and_each_false_one_is_named(exported):
    for forged in ("one.txt", "two.txt"):
        Path(forged).write_text(Path("before.txt").read_text().replace("Scottas", "Scotty"))
    line = "campaign verify game.json --report "
    assert "Both reports are true" in exported(f"{line} before.txt --report after.json").out
    for given in (["one.txt", "after.json"], ["after.json", "one.txt"], ["one.txt", "two.txt"]):
        verdict = exported(line + " --report ".join(given), status=1).err
        assert [name for name in given if name in verdict] == [n for n in given if "txt" in n]
    verify("game.json", report="before.txt", reports=["after.json"])
    with pytest.raises(Unverified, match=r"one\.txt differs"):
        verify("game.json", report="one.txt", reports=["after.json"])


def test_each_player_is_given_the_commitment_in_his_first_dispatch_and_can_verify(database):
    war = Campaigns(database).new("war", kingdoms=4, seed="1")
    first, taken_over = list(war.world().kingdoms)[:2]
    kept, commitment = [], war.status().commitment

    def given_it():
        dispatches = {kingdom: war.seat(kingdom).dispatch() for kingdom in war.world().kingdoms}
        kept.extend(map(Source.from_text, dispatches.values()))
        return {kingdom for kingdom, text in dispatches.items() if commitment in text}

    assert first in given_it()
    war.resolve(1)
    assert given_it() == set()
    add_latecomer(database, "war", "Albion")
    Seating(database, war).issue(taken_over, newcomer=True)
    assert given_it() == {"Albion", taken_over}
    war.resolve(2)
    war.resolve(3)
    assert given_it() == set()
    assert verify(Source("war.json", war.export()), commitment=commitment, reports=kept).turns == 3


def test_the_last_report_lists_its_rolls_only_when_asked(played):
    assert "last report lists rolls" in played("campaign report rhine Franks --rolls").err
    played("campaign end rhine")
    assert "Wulfram, success" not in played("campaign report rhine Franks").out
    assert "Turn 1, Wulfram, success" in played("campaign report rhine Franks --rolls").out


def test_a_second_commitment_is_refused_and_not_passed_over(exported):
    commitment = json.loads(Path("after.json").read_text())["commitment"]
    line = f"campaign verify game.json --commitment {'0' * 64} --commitment {commitment}"
    assert "only one" in exported(line, status=2).err


def richer(world):
    world["kingdoms"][0]["gold"] += 1


FORGERIES = {
    "before turn 1": lambda d: d.update(secret="00" * 32),
    "turn 1": lambda d: d["turns"][0]["orders"]["Franks"].pop(0),
    "at turn 1": lambda d: d["turns"][0]["rolls"][0].update(face=0),
    "turn 2": lambda d: richer(d["turns"][1]["world"]),
    "at turn 2": lambda d: d["turns"][1]["edits"][0]["changes"]["kingdoms"][0].update(gold=1),
    "the last": lambda d: richer(d["current"]),
}


@pytest.mark.parametrize("reseal", [False, True])
@pytest.mark.parametrize("where", FORGERIES)
def test_an_altered_export_is_named_with_the_first_turn_that_differs(either, where, reseal):
    exported, last = either
    rewrite(FORGERIES[where], reseal=reseal)
    verdict = exported("campaign verify game.json", status=1).err
    assert "altered" in verdict
    assert where.replace("the last", f"turn {last}, the last") in verdict
    assert "altered" in exported("campaign import game.json --name copy", status=2).err
    exported("campaign state copy", status=2)


def test_only_white_space_may_change(either):
    exported, _ = either
    rewrite(lambda d: None)
    exported("campaign verify game.json")
    rewrite(lambda d: None, reseal=True)
    exported("campaign verify game.json")
    rewrite(lambda d: d.update(name="other"))
    assert "checksum" in exported("campaign verify game.json", status=1).err


def test_a_truncated_export_says_where_it_breaks_off(either):
    exported, _ = either
    whole = Path("game.json").read_text()
    for end, where in [
        (0, "before its first"),
        (whole.index('{"turn": 2, "edits') + 99, "in turn 2"),
    ]:
        Path("cut.json").write_text(whole[:end])
        verdict = exported("campaign verify cut.json", status=1).err
        assert f"truncated: it breaks off {where}" in verdict


def test_a_newer_format_and_a_stranger_are_named_as_such(exported):
    rewrite(lambda d: d.update(version=VERSION + 1))
    assert "newer format" in exported("campaign verify game.json", status=1).err
    for stranger in ("frontier.toml", "after.json"):
        assert "not an Arcani" in exported(f"campaign verify {stranger}", status=1).err


def test_a_misshapen_part_is_named_even_under_a_forgers_digests(either):
    def paths(node, path=()):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node[:1]):
            if key not in ("digest", "checksum", "warning", "edits", "turns", "open"):
                yield (*path, key)
            if isinstance(child, dict | list) and key not in ("rules", "world", "current", "first"):
                yield from paths(child, (*path, key))

    def spoil(document):
        reduce(getitem, path[:-1], document)[path[-1]] = {"x": [[]]}

    whole = Path("game.json").read_text()
    passed = []
    unfolded = []
    rewrite(lambda document: unfolded.extend(paths(document)))
    for path in unfolded:
        Path("game.json").write_text(whole)
        rewrite(spoil, reseal=path[0] != "first" and path != ("turns", 0))
        with suppress(Unverified):
            verify("game.json")
            passed.append(path)
    assert passed == []


def test_an_older_engines_turn_is_told_apart_from_a_forged_one_and_still_imports(
    exported, monkeypatch
):
    monkeypatch.setattr(sequence, "ENGINE", sequence.ENGINE + 1)
    exported("campaign verify game.json")
    monkeypatch.setattr(sequence, "heal", lambda turn: None)
    verdict = exported("campaign verify game.json", status=1).err
    assert "older engine" in verdict
    assert "altered" not in verdict
    exported("campaign import game.json --name copy")
    assert state(exported, "copy") == state(exported)


def test_a_failed_save_leaves_the_old_export(exported, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    before = Path("game.json").read_bytes()
    exported("campaign resolve rhine")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in exported("campaign export rhine game.json", status=1).err
    assert Path("game.json").read_bytes() == before


def test_an_export_never_lands_on_the_database(played):
    assert "is a database" in played("campaign export rhine arcani.db", status=2).err
    assert state(played)["turn"] == 2


def test_a_last_dispatch_has_no_battle_to_come_and_verifies_as_does_that_of_1_0(arcani, database):
    siege = Campaigns(database).new("siege", EXAMPLES / "frontier.toml")
    siege.edit({"legions": [{"name": "Salian Host", "at": "0906"}]})
    siege.end()
    siege.save_export("siege.json")
    told, as_it_stood = (
        siege.seat("Franks").dispatch(),
        as_text(next(earlier_dispatches(siege.seat("Franks").report(), siege.world().theme))),
    )
    assert ("BATTLES TO COME" in told, "BATTLES TO COME" in as_it_stood) == (False, True)
    for kept in (told, as_it_stood):
        arcani("campaign verify siege.json --report -", stdin=kept)
