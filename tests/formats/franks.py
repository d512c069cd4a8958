"""The Franks of examples/frontier.toml, and a short way to read a sheet of theirs."""

import pytest

from arcani.errors import Refused
from arcani.formats.orders import read_order_sheet
from arcani.formats.scenario import read_scenario
from arcani.formats.source import Source
from arcani.intrigue import view_of
from tests.conftest import EXAMPLES
from tests.intrigue.stage import RULES

VIEW = view_of(read_scenario(EXAMPLES / "frontier.toml", RULES), "Franks", RULES)
ORDER = "Wulfram: poison Edeco"
POISON = "Wulfram: poison Huns/Edeco"


def read(sent, view=VIEW):
    source = Source("", sent) if isinstance(sent, bytes) else Source.from_text(sent)
    return read_order_sheet(source, view)


def taken(sent):
    return list(map(str, read(sent).orders))


def passed_over(sent):
    return list(map(str, read(sent).passed_over))


def refusal(sent):
    with pytest.raises(Refused) as caught:
        read(sent)
    return caught.value
