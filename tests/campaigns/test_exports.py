"""The export as a file: its differences, its limits, and the ways in which it travels."""

import io
import json
import random
import tempfile
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from arcani import limits
from arcani.chance.proofs import digest_of
from arcani.errors import Failure, Refused
from arcani.formats import json_stream
from arcani.formats.source import Source
from arcani.formats.temporary import TemporaryBuffer
from arcani.referee import Campaigns, Database, verify
from arcani.referee.backups import back_up
from arcani.referee.campaigns.record import exports, replay
from arcani.referee.campaigns.record.differences import applied, difference
from arcani.referee.campaigns.record.export_reader import read_export
from arcani.referee.campaigns.transactions import reading
from arcani.referee.envelope import Unverified
from tests.conftest import EXAMPLES
from tests.promises.stored import FIRST


@pytest.fixture
def game(database):
    """Five turns, with an amendment and an edit that a rewind undoes, and an edit still open."""
    campaign = Campaigns(database).new("game", EXAMPLES / "frontier.toml", seed="game")
    campaign.set_bot(["Franks", "Huns"])
    campaign.resolve()
    campaign.resolve()
    campaign.amend(Source.from_text("[intrigue]\nstarting-gold = 7\nrecon-sight = 5"))
    campaign.edit({"kingdoms": [{"name": "Huns", "gold": 1}]})
    campaign.resolve()
    campaign.rewind(2)
    campaign.resolve()
    campaign.resolve()
    campaign.edit({"kingdoms": [{"name": "Huns", "gold": 2}]})
    return campaign


def stored(database, name):
    with reading(database, name) as open_game:
        return [(entry.body, entry.digest) for entry in open_game.whole_record()]


def read(data):
    with TemporaryBuffer() as scratch, read_export(Source("file", data), scratch) as export:
        return [(entry.body, entry.digest) for entry in (export.start, *export.entries())]


def any_json(chance, depth=3):
    kind = chance.choice(["list", "object", "plain"] if depth else ["plain"])
    if kind == "list":
        return [any_json(chance, depth - 1) for _ in range(chance.randrange(6))]
    if kind == "object":
        keys = chance.choice([["a", "to"], ["a", "to"], ["to", "a"], ["a"], []])
        return {key: any_json(chance, depth - 1) for key in keys}
    return chance.choice([0, 0.0, False, 1, 1.0, True, None, "", "1", "to", "splice"])


def test_a_difference_gives_back_any_json_exactly_and_leaves_the_old_alone():
    chance = random.Random(13)
    for _ in range(5000):
        old, new = any_json(chance), any_json(chance)
        before, written = json.dumps(old), json.dumps(difference(old, new))
        assert json.dumps(applied(old, json.loads(written))) == json.dumps(new)
        assert json.dumps(old) == before


def test_a_difference_holds_nothing_of_the_rows_that_stay():
    old = {"dead": [[n, "dead"] for n in range(1000)], "turn": 7}
    new = {"dead": [*old["dead"][:5], [4.5, "new"], *old["dead"][6:]], "turn": 7}
    assert difference(old, new) == {"dead": ["splice", [5, 1, [[4.5, "new"]]]]}


@pytest.mark.parametrize(
    "misfit",
    [
        {"other": ["to", 1]},
        {"rows": {"0": ["to", 1]}},
        {"rows": ["splice", [2, -2, []]]},
        {"rows": ["splice", [-1, 0, []]]},
        {"rows": ["splice", [2, 0, []], [0, 0, []]]},
        {"rows": ["splice", [0, 4, []]]},
        {"rows": ["splice", [0, 0, "text"]]},
        {"rows": ["copy", "rows"]},
        ["splice"],
        None,
    ],
)
def test_a_difference_that_does_not_fit_or_would_copy_is_refused(misfit):
    with pytest.raises(ValueError, match="does not fit"):
        applied({"rows": [1, 2, 3]}, misfit)


@pytest.mark.both_databases
def test_every_body_comes_back_as_it_was_stored(game, database):
    data = game.export()
    assert read(data) == stored(database, "game")
    copy = Campaigns(database).import_(Source("file", data), "copy")
    assert stored(database, "copy") == stored(database, "game")
    assert (copy.log(), copy.rules()) == (game.log(), game.rules())


def test_a_released_export_is_written_again_with_the_same_bodies(database):
    released = (FIRST / "running.json").read_bytes()
    again = Campaigns(database).import_(Source("file", released)).export()
    assert read(again) == read(released)
    assert [key for key in json.loads(again) if key != "uid"] == list(json.loads(released))


def test_the_file_has_a_line_for_each_turn_and_the_checksum_of_the_whole(game):
    data = game.export()
    document = json.loads(data.decode("ascii"))
    lines = [line.rstrip(b",") for line in data.splitlines() if line.startswith(b'{"turn"')]
    assert list(map(json.loads, lines)) == document["turns"]
    assert document.pop("checksum") == digest_of(document)
    assert not any("world" in turn for turn in document["turns"])


TRAVELS = {
    "indented": lambda text: json.dumps(json.loads(text), indent="\t").encode(),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "reversed": lambda text: json.dumps(dict(reversed(json.loads(text).items()))).encode(),
    "packed": lambda text: json.dumps(json.loads(text), separators=(",", ":")).encode(),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.encode("utf-16"),
    "pasted": lambda text: text.replace("\n", "\n\u00a0\u00a0").encode(),
}


@pytest.mark.parametrize("chunk", [61, limits.MEGABYTE])
def test_it_reads_the_same_however_it_was_saved(game, monkeypatch, chunk):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    for data in (game.export(), (FIRST / "running.json").read_bytes()):
        proof = verify(Source("file", data))
        for way, saved in TRAVELS.items():
            assert verify(Source(way, saved(data.decode()))) == proof


def test_a_value_is_read_whole_wherever_a_chunk_ends(monkeypatch):
    values = [123456789, -1.5e-10, "é\U0001f3b2\\", False, None, [1, {"a": True}]]
    for chunk in range(1, 30):
        monkeypatch.setattr(json_stream, "_CHUNK", chunk)
        stream = json_stream.JsonStream(io.BytesIO(json.dumps(values).encode()).read)
        assert [stream.value(json_stream.Allowance()) for _ in stream.items()] == values


def test_wherever_it_is_cut_off_the_turn_and_line_are_named(game):
    data = game.export()
    start = data.index(b'{"turn": 3, "edits"')
    line = data.count(b"\n", 0, start) + 1
    for end in [*range(start + 12, start + 60), *range(start + 60, data.index(b"\n", start), 397)]:
        with pytest.raises(Unverified, match=f"file, line {line}: .* breaks off in turn 3"):
            read(data[:end])
    with pytest.raises(Unverified, match="truncated"):
        read(data.rstrip()[:-1])


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (b'"turn": 3, "edits"', b'"turn": 3,, "edits"', "damaged in turn 3"),
        (b'"turn": 3, "edits"', b'"turn": 3, "bots": ["x"], "edits"', "a key comes twice"),
        (b'\n"checksum"', b'\n"secret": "00", "checksum"', "a key comes twice"),
        (b'"turn": 1, "edits": [],', b'"turn": 1,', "in turn 1: .*'edits'"),
        (b'"difference": {', b'"world": null, "difference": {', "in turn 1"),
        (b'"difference": {', b'"difference": {"x": {}, ', "in turn 1: .* does not fit"),
        (b'"turn": ["to", 2]', b'"turn": ["to", 2], "name": ["to", "x"]', "at turn 1: its digest"),
        (b'"turns"', b'"moves"', "'turns'"),
        (b'"turn": 3,', b'"turn": 1e99999999999999999999999,', "damaged"),
        (b'"version": 3,', b"", "no known version"),
        (b"\n}\n", b"\n}\n{}", "damaged"),
        (b'"game"', b'"\xe9t\xe9"', "save it as UTF-8"),
    ],
)
def test_damage_is_named(game, old, new, verdict):
    with pytest.raises(Unverified, match=verdict):
        verify(Source("file", game.export().replace(old, new, 1)))


def test_a_backup_is_not_taken_for_an_export_in_another_encoding(database, game):
    with pytest.raises(Unverified, match="If it is a backup, press Export"):
        Campaigns(database).import_(back_up(database)[0])


@pytest.mark.parametrize("chunk", [61, limits.MEGABYTE])
def test_an_endless_number_is_refused(game, monkeypatch, chunk):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    with pytest.raises(Unverified, match=r"damaged|not an Arcani"):
        verify(
            Source("file", game.export().replace(b'"turn": 3,', b'"turn": %s,' % (b"19" * 2500)))
        )


def test_one_world_in_so_many_is_whole_and_a_file_with_fewer_is_refused(game, monkeypatch):
    fewer = game.export()
    monkeypatch.setattr(exports, "WHOLE_EVERY", 3)
    data = game.export()
    assert data.count(b'"world": {') == 2
    assert verify(Source("file", data)).turns == 5
    with pytest.raises(Unverified, match="one world in 3 must be whole"):
        verify(Source("file", fewer))


@pytest.mark.parametrize("limit", ["EXPORT_BYTES", "EXPORT_ENTRIES", "EXPORT_PART_VALUES"])
def test_what_would_be_refused_is_never_written(game, monkeypatch, tmp_path, limit):
    data, file = game.export(), tmp_path / "game.json"
    written, refused = getattr(limits, limit), 0
    while written - refused > 1:
        middle = min((written + refused) // 2, 2 * len(data))
        monkeypatch.setattr(limits, limit, middle)
        try:
            game.export()
            written = middle
        except Refused:
            refused = middle
    monkeypatch.setattr(limits, limit, written)
    verify(Source("file", data))
    monkeypatch.setattr(limits, limit, refused // 2)
    with pytest.raises(Refused, match="over the limit"):
        verify(Source("file", data))
    with pytest.raises(Refused, match=r"over the limit .* with a backup"):
        game.save_export(file)
    assert not file.exists()


def test_differences_cannot_pile_up_past_the_limit_for_one_turn(game, monkeypatch):
    document = json.loads(game.export())
    swelling = {"places": ["splice", [0, 0, [0] * 9000]]}
    turn = document["turns"][0] | {"difference": swelling}
    monkeypatch.setattr(limits, "EXPORT_PART_VALUES", 20_000)
    read(json.dumps(document | {"turns": [turn], "open": {"edits": []}}).encode())
    with pytest.raises(Unverified, match="values for one turn"):
        read(json.dumps(document | {"turns": [turn] * 3}).encode())


def test_memory_does_not_grow_with_the_record(database, monkeypatch, tmp_path):
    monkeypatch.setattr(json_stream, "_CHUNK", 4096)
    monkeypatch.setattr("arcani.formats.temporary._IN_MEMORY", 4096)
    campaign = Campaigns(database).new("long", EXAMPLES / "frontier.toml", seed="long")
    peaks = []
    for turns in (range(1, 6), range(6, 41)):
        for turn in turns:
            campaign.resolve(turn)
        campaign.export()
        tracemalloc.start()
        campaign.save_export(tmp_path / "long.json")
        Campaigns(database).import_(tmp_path / "long.json", f"copy {turn}")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_others_may_write_while_an_import_is_verified(game, database, monkeypatch):
    data, perform, edits = game.export(), replay.perform, []

    def meanwhile(*arguments):
        gold = {"kingdoms": [{"name": "Huns", "gold": 100 + len(edits)}]}
        edits.append(Campaigns(other).open("game").edit(gold))
        return perform(*arguments)

    monkeypatch.setattr(replay, "perform", meanwhile)
    with closing(Database()) as other:
        Campaigns(database).import_(Source("file", data), "copy")
    assert len(edits) == len(read(data)) - 1


@pytest.mark.both_databases
def test_an_import_that_fails_at_the_last_leaves_nothing(game, database, monkeypatch):
    def fail(*_):
        raise Failure("The disk is full.")

    monkeypatch.setattr("arcani.referee.campaigns.moving.club.settle", fail)
    with pytest.raises(Failure):
        Campaigns(database).import_(Source("file", game.export()), "copy")
    assert Campaigns(database).names() == ["game"]


def test_no_room_for_a_temporary_file_is_named(game, monkeypatch, tmp_path):
    monkeypatch.setattr("arcani.formats.temporary._IN_MEMORY", 10)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(Failure, match="Cannot write a temporary file"):
        game.save_export(tmp_path / "game.json")


def test_a_file_that_cannot_be_read_is_no_verdict_on_a_game(arcani):
    Path("folder").mkdir()
    for file in ("missing.json", "folder"):
        assert f"{file}: Cannot read" in arcani(f"campaign verify {file} --json", status=2).err
