import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.source import Source, load
from arcani.formats.toml import read_toml

TEXT = "Jean-Luc d’Été: task “ÉTÉ” – 5 €\nÆthel: rest\n"

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert Source("a", TEXT.replace("\n", end).encode(encoding)).text() == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name\nMuñoz", "cp1252"),
        ("name\nВладимир", "cp1251"),
        ("Wulfram: task “Find O’Neil” – for 5 €", "cp1252"),
        ("name,notes\nMuñoz,El señor de España", "cp1252"),
        ("a,b\n" * 100_000 + "Muñoz", "utf-8"),
        ("OTTO: task Muñoz", "utf-8"),
        ("Bob: task +AGE- ~{ab~}", "ascii"),
        ('<?xml version="1.0" encoding="UTF-16"?><map />', "ascii"),
        ("", "ascii"),
    ],
    ids=range(9),
)
def test_text_is_read_in_its_own_encoding(text, encoding):
    assert Source("a", text.encode(encoding)).text() == text


def test_a_mark_in_the_middle_is_dropped():
    assert Source("a", TEXT.encode() + TEXT.encode("utf-8-sig")).text() == TEXT * 2


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\xa0\ufeff")))
def test_any_text_comes_through_unchanged(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert Source("a", f"a{text}".encode(encoding)).text() == f"a{text}"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (b"name\nab\0cd", "line 2.*zero byte"),
        (b"%PDF-1.7", "a PDF"),
        (b"{\\rtf1 name}", "rich text"),
    ],
)
def test_what_is_not_plain_text_is_refused_by_name(data, words):
    with pytest.raises(Refused, match=words):
        Source("a", data).text()


def test_a_path_that_cannot_be_read_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "lost", "a\0b"):
        with pytest.raises(Refused):
            load(path)


def test_toml_that_has_been_through_a_chat_is_mended():
    document = read_toml(Source.from_text("```toml\nname = “d’Été”\nat = [‘0101’]\n```"))
    assert document.data == {"name": "d’Été", "at": ["0101"]}
    assert read_toml(Source.from_text('a = "x, “y”"')).data == {"a": "x, “y”"}


def test_a_problem_in_toml_has_the_line_of_its_key():
    document = read_toml(Source.from_text("[[a]]\nb = 1\n\n[[a]]\n# c\nb = 2\n[d]\ne.f = 3"))
    paths = [("a", 0, "b"), ("a", 1, "b"), ("a", 1, "lost"), ("d", "e", "f")]
    assert [document.problem("", *path).line for path in paths] == [2, 6, 4, 8]
