"""Text that is not Unicode: a guess is always told, and can be overruled."""

import pytest

from arcani.errors import Refused
from arcani.formats import decoding
from arcani.formats.source import Source
from arcani.formats.toml import read_toml

THEME = 'name = "Spain"\ntitle = "Núñez"\n'


def test_a_table_from_excel_for_the_mac_is_read():
    text = "name,points\nSergeant Grubb,0\nAndré,1\nMüller,2\nAndré,3\n"
    with pytest.warns(UnicodeWarning, match=r"^a: Read as Mac Roman, .*: André, Müller\.$"):
        assert Source("a", text.replace("\n", "\r").encode("mac-roman")).text() == text


def test_windows_1252_is_told_as_a_guess_too():
    with pytest.warns(UnicodeWarning, match="Windows-1252.*Été"):
        Source("a", "Jean-Luc d'Été: train\r\n".encode("cp1252")).text()


def test_one_accent_at_the_end_of_a_long_file_is_shown_and_can_be_corrected():
    text = "a,b\n" * 100_000 + "Muñoz"
    source, guesses = Source("a", text.encode("cp1252")), []
    with decoding(on_guess=guesses.append):
        last_word = source.text().split()[-1]
    assert [guess.note.split()[-1] for guess in guesses] == [f"{last_word}."]
    with decoding("cp1252"):
        assert source.text() == text


@pytest.mark.parametrize("encoding", ["cp1250", "Windows-1250", "iso-8859-2", "cp852"])
def test_a_named_encoding_is_used_for_all_but_unicode(encoding):
    with decoding(encoding):
        for saved_as in (encoding, "utf-8", "utf-16"):
            assert Source("a", "name\nDvořák\n".encode(saved_as)).text() == "name\nDvořák\n"


@pytest.mark.parametrize("name", ["klingon", "zip", "a\0b"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(Refused, match="No encoding is called"), decoding(name):
        pass


def test_text_that_is_not_in_the_named_encoding_is_refused():
    with pytest.raises(Refused, match="not in utf-8"), decoding("utf8"):
        read_toml(Source("a", THEME.encode("cp1252")))


def test_a_command_tells_its_guess_and_the_option_that_corrects_it(arcani, tmp_path):
    (tmp_path / "spain.toml").write_bytes(THEME.encode("cp1252"))
    guessed = arcani("campaign new a --kingdoms 2 --theme spain.toml")
    assert "spain.toml: Read as Windows-1251, which is a guess: Nъсez." in guessed.err
    assert "--encoding windows-1252  Núñez" in guessed.err
    named = arcani("campaign new b --kingdoms 2 --theme spain.toml --encoding windows-1252")
    assert ("Núñez" in named.out, named.err) == (True, "")


def test_an_import_tells_its_guess_once(arcani, tmp_path):
    (tmp_path / "a.csv").write_bytes("name\nMüller".encode("cp1252"))
    imported = arcani("roster import Rifles a.csv")
    assert (imported.out + imported.err).count("which is a guess") == 1


def test_ascii_that_declares_a_code_page_is_not_questioned():
    text, guesses = '<?xml version="1.0" encoding="windows-1252"?>\n<map/>', []
    with decoding(on_guess=guesses.append):
        assert (Source("a", text.encode()).text(), guesses) == (text, [])


@pytest.mark.parametrize(
    "command",
    [
        *(f"campaign {one}" for one in ("amend", "edit", "orders", "verify", "write")),
        *(f"raid {one}" for one in ("new", "odds", "orders", "sites", "verify")),
        *("roster new", "roster import", "map show", "odds poison", "rules check", "simulate"),
    ],
)
def test_each_command_that_reads_text_has_the_option(arcani, command):
    assert "--encoding" in arcani(f"{command} --help").out
