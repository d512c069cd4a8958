from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.mail import order_lines
from arcani.formats.source import Source
from tests.conftest import EXAMPLES

ORDER = "Wulfram: poison Edeco"


def numbered(text):
    return list(order_lines(Source.from_text(text)))


def lines(text):
    return [line for _, line in numbered(text)]


@pytest.mark.parametrize(
    "sent",
    [
        *(f"{mark}{ORDER}" for mark in ("> ", ">> ", "> > ", ">", "| ", "\t", "\ufeff")),
        *(f"{mark}{ORDER}" for mark in ("- ", "* ", "•", "– ", "1. ", "12) ", "- [x] ", "> - ")),
        *(f"{mark}{ORDER}{mark}" for mark in ("*", "**", "_", "`", "```", "||", '"')),
        f"```\n{ORDER}\n```",
        f"```text\n{ORDER}```",
        *(
            f"{mark}{ORDER}"
            for mark in ("&gt; ", "1.", "a) ", "\uf0b7\t", "Subject: Re: turn 1\n\n")
        ),
        f"“{ORDER}”",
        f"‘{ORDER}’",
        "‘Wulfram’: poison 'Edeco'",
        "**Wulfram**: poison Edeco",
        "**Wulfram:** poison **Edeco**",
        "* _Wulfram_: `poison Edeco`",
        "“Wulfram”: poison “Edeco”",
        "Wulfram\u00a0: poison\u202fEdeco",
        "Wulfram：poison Edeco",
        f"[25/12/2026, 20:01:07] Ann Lee: {ORDER}",
        f"25/12/2026, 20:01 - Ann: {ORDER}",
        f"[20:01] <ann> {ORDER}",
        f"[20:01] {ORDER}",
        f"Ann — Today at 8:01 PM\n{ORDER}",
    ],
)
def test_an_order_loses_its_dressing(sent):
    assert lines(sent) == [ORDER]


@pytest.mark.parametrize("title", ["turn 2:", "**turn 2 orders**", "Here are my orders for turn 2"])
def test_a_title_that_names_the_turn_is_the_turn_line(title):
    assert lines(title) == ["turn 2"]


@pytest.mark.parametrize("end", "\v\f\x85\u2028\u2029")
def test_a_word_processors_line_break_ends_a_task(end):
    assert lines(f"Odo: task Hold{end}{ORDER}") == ["Odo: task Hold", ORDER]


def test_each_name_loses_its_quotation_marks():
    assert lines("Odo: guard ‘Jean-Luc d’Été’ and “Rua”") == ["Odo: guard Jean-Luc d’Été and Rua"]


def test_a_dash_with_no_space_is_a_bullet_too(arcani):
    arcani("campaign new a --scenario", EXAMPLES / "frontier.toml")
    assert "poison Huns/Edeco" in arcani("campaign orders a Franks -", stdin=f"-{ORDER}").out


def test_a_forwarded_mail_keeps_its_orders_and_their_line_numbers():
    mail = f"""\
---------- Forwarded message ---------
From: Ann <ann@example.org>
Subject: Turn 1: poison and so on
To: referee@example.org

Hi Bob,

On Fri, 25 Dec 2026 at 20:01, Ann Lee <
ann@example.org> wrote:
> turn 1
> {ORDER}

Cheers,
Ann
--
Secretary of the club
Tel: +44 20 7946 0000
https://example.org/club
Sent from my phone
"""
    assert numbered(mail) == [(10, "turn 1"), (11, ORDER)]


@pytest.mark.parametrize("above", ["", "-- \nAnn\n", "Thanks!\n", "From: a@example.org\n"])
@pytest.mark.parametrize(
    "line",
    [
        ORDER,
        "Wulfram: posion Edeco",
        "Wulfram poison Edeco",
        "turn 2",
        "Date: train",
        "Hi Lo: train",
        "On 2: task Find out who wrote:",
        "~~Wulfram: poison Edeco~~",
        "# a comment: with **bold**",
        "Merovech: task Burn *all* the “boats” # and the oars",
        "Erik “the Red”: guard Jean-Luc d’Été, snake_case_name # **both**",
    ],
)
def test_what_could_be_an_order_is_neither_dropped_nor_changed(above, line):
    assert lines(above + line)[-1] == line


@given(st.text('ab *_`“”"#:>-|', min_size=1).map(lambda text: " ".join(text.split())))
def test_the_words_of_a_task_are_left_alone(words):
    line = f"Merovech: task {words} end"
    assert lines(f"> - {line}") == [" ".join(line.split())]


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_a_saved_mail_is_decoded(encoding):
    order = "Jean-Luc d’Été: task " + "Hold the river. " * 9 + "End."
    mail = EmailMessage()
    mail["From"] = "ann@example.org"
    mail.set_content(f"Hello,\n{order}\n", cte=encoding)
    mail.add_alternative(f"<p>{order}</p>", subtype="html")
    assert list(order_lines(Source("a.eml", mail.as_bytes()))) == [(2, order)]


def test_a_mail_without_plain_text_is_refused():
    with pytest.raises(Refused, match="no plain text"):
        lines(f"From: ann@example.org\nContent-Type: text/html\n\n<p>{ORDER}</p>")
