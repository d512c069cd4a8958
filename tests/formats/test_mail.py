from email.message import EmailMessage

import pytest

from tests.formats.franks import ORDER, POISON, passed_over, refusal, taken

HEAD = "From: ann@example.org\nSubject: orders\nMIME-Version: 1.0\n"
FLOWED = HEAD + "Content-Type: text/plain; charset=UTF-8; format=flowed"


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
def test_a_saved_mail_is_decoded(encoding, charset):
    order = "Clodio: task " + "Hold the river till l'été. " * 9 + "End."
    mail = EmailMessage()
    mail["From"] = "ann@example.org"
    mail.set_content(f"Hello,\n{order}\n", cte=encoding, charset=charset)
    mail.add_alternative(f"<p>{order}</p>", subtype="html")
    assert taken(mail.as_bytes()) == [order]
    assert passed_over(mail.as_bytes()) == ["line 1: Hello,"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("top", ["", "\ufeff", "\n", "From ann@example.org Mon Jan  4 2027\n"])
def test_headers_may_be_folded(top, end):
    mail = f"{top}{HEAD}Content-Type:\n text/plain; charset=utf-8\n\n{ORDER}\n".replace("\n", end)
    assert (taken(mail), passed_over(mail)) == ([POISON], [])


@pytest.mark.parametrize(
    ("more", "body"),
    [
        ("", "Clodio: task Hold until \nthe harvest \nis in\n"),
        ("", "> Clodio: task Hold until \n> the harvest is in"),
        ("", "Clodio: task Hold until the harvest is in \n> Old words\n"),
        ("", "Clodio: task Hold until the harvest is in \n-- \nAnn"),
        ("", "Clodio: task Hold until the harvest is in "),
        ("; DelSp=Yes", "Clodio: task Hold until the har \nvest  \nis in\n"),
    ],
)
def test_flowed_lines_are_joined(more, body):
    assert taken(f"{FLOWED}{more}\n\n{body}") == ["Clodio: task Hold until the harvest is in"]


def test_a_line_after_flowed_ones_keeps_its_number():
    assert refusal(f"{FLOWED}\n\nHello \nthere\nWulfram: posion Edeco").problems[0].line == 3


def test_an_attachment_is_read_if_it_is_text_and_named_if_it_is_not():
    mail = EmailMessage()
    mail.set_content("See attached.")
    mail.add_attachment(ORDER, filename="orders.txt")
    mail.add_attachment(b"PK", "application", "msword", filename="more.docx")
    assert taken(mail.as_bytes()) == [POISON]
    assert "more.docx" in passed_over(mail.as_bytes())[-1]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (f"Content-Type: text/html\n\n<p>{ORDER}</p>", "no plain text"),
        (f"{ORDER}\nContent-Type: text/plain\n\nAnsa: train", "cannot be decoded"),
        ("Content-Type: text/plain\n\n\n", "no plain text"),
        (f"Content-Type: text/plain; charset=runes\n\n{ORDER}", "cannot be decoded"),
        ("Content-Type: multipart/mixed; boundary=b\n\n" + "--b\n" * 1001, "1,000 parts"),
        ("Content-Type: text/plain" + ';a="b' * 500, "too long a header"),
    ],
    ids=["html", "order as header", "empty", "charset", "parts", "header"],
)
def test_a_mail_that_cannot_be_read_is_refused(rest, cause):
    assert cause in str(refusal(HEAD + rest))


@pytest.mark.parametrize(("label", "sent_as"), [("ISO-8859-1", "cp1252"), ("us-ascii", "utf-8")])
def test_a_mail_may_hold_more_than_its_label_covers(label, sent_as):
    order = "Clodio: task Hold Köln – for 5 €"
    mail = f"{HEAD}Content-Type: text/plain; charset={label}\n\n{order}\n"
    assert taken(mail.encode(sent_as)) == [order]
