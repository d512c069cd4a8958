import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.source import Source, load
from arcani.formats.toml import read_toml

TEXT = "Jean-Luc d’Été: task “ÉTÉ” – 5 €\nÆthel: rest\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert Source("a", TEXT.replace("\n", end).encode(encoding)).text() == TEXT


def test_files_that_were_joined_may_differ_in_encoding():
    data = TEXT.encode("cp1252") + codecs.BOM_UTF8 + TEXT.encode() + TEXT.encode("cp1252")
    assert Source("a", data).text() == TEXT * 3


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\xa0\ufeff")))
def test_any_text_comes_through_unchanged(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert Source("a", f"a{text}".encode(encoding)).text() == f"a{text}"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("name\nВладимир".encode("cp1251"), "line 2.*Save the file as UTF-8"),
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
