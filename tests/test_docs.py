"""The examples in the README and the docs, run against the real thing.

Each page runs in an empty folder that holds `examples/`. A fence titled `title="name"` is saved
under that name, each `$ arcani` line of a `console` fence is run, and `pycon` fences are doctests.
In the output shown, `...` stands for anything, and a command that shows none is only run.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arcani.cli.main import app
from tests.conftest import EXAMPLES

ROOT = EXAMPLES.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"]+)')
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def has_examples(page):
    return any(
        kind in ("console", "pycon") for kind, _, _ in FENCE.findall(page.read_text("utf-8"))
    )


def check_session(session):
    for command in re.split(r"^\$ ", session.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, shown = command.partition("\n")
        program, *words = shlex.split(line, comments=True)
        assert program == "arcani", f"Put {line!r} in an sh fence, which is not run."
        saved = words[-1] if words[-2:-1] == [">"] else None
        result = CliRunner().invoke(app, words[:-2] if saved else words, catch_exceptions=False)
        if saved:
            Path(saved).write_text(result.stdout, "utf-8")
        if shown.strip():
            same = doctest.OutputChecker().check_output(
                shown.strip(), result.output.strip(), LOOSELY
            )
            assert same, f"$ {line}\n{result.output}"
        else:
            assert result.exit_code == 0, f"$ {line}\n{result.output}"


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_give_the_output_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES, "examples")
    names = {}
    for kind, title, text in FENCE.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif kind == "console":
            check_session(text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed
            )
            names = test.globs


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    for target in LINK.findall(prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_from_somewhere():
    files = {file.resolve() for file in (ROOT / "docs").rglob("*") if file.is_file()}
    assert files - {file for page in PAGES for file, _ in links(page)} == set()
