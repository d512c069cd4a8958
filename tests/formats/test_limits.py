import subprocess
import sys
from pathlib import Path

import pytest

from arcani.errors import Refused
from arcani.formats import intrigue_rules
from arcani.formats.source import Source
from arcani.referee import verify

REFUSALS = {
    "any: over 10 MB": "limit of 10 MB",
    "CSV: an open quotation": "not closed",
    "xlsx: far cells": "limit of 2,000,000 cells",
    "xlsx: one part, many sheets": "limit of 50 MB",
    "xlsx: millions of tags": "XML tags and attributes",
    "xlsx: a vast merged cell": "limit of 2,000,000 cells",
    "xlsx: a long namespace": "overlong namespace",
    "ods: a vast merged cell": "limit of 100,000 items",
    "ods: compression bomb": "limit of 50 MB",
    "ods: entities": "entities",
    "ods: deep nesting": "nested too deeply",
    "ods: repeated columns": "limit of 2,000,000 cells",
    "ods: repeated rows": "limit of 2,000,000 cells",
    "chart: endless rows": "limit of 50,000 cells",
    "orders: endless greetings": "200,000 lines",
    "orders: nested mail": "cannot be decoded",
    "Text Mapper: far apart": "300 × 300",
    "TMX: entities": "entities",
    "TMX: deep nesting": "nested too deeply",
    "TMX: thousands of layers": "limit of 50 MB",
    "TMX: a hundred full layers": "limit of 2,000,000 tiles",
    "TMX: endless objects": "objects and layers",
    "JSON: deep nesting": "nested too deeply",
    "JSON: nested groups": "nested too deeply",
    "JSON: endless objects": "objects and lists",
    "TOML: deep nesting": "nested too deeply",
    "TOML: a deep key": "nested too deeply",
    "TOML: an endless number": "too long",
    "TOML: endless faults": "limit of 500,000 values",
    "TOML: a vast map": "300 × 300",
    "export: deep nesting": "not an Arcani campaign export",
    "export: endless turns": "altered",
    "export: a difference that repeats": "a difference does not fit",
    "export: differences that swell": "altered at turn 1",
}
ATTEMPT = """
import sys
from benchmarks.hostile import attempt
for name in sys.argv[1:]:
    print(attempt(name)[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_a_file_built_to_exhaust_a_reader_is_refused_within_1_gb():
    command = [sys.executable, "-X", "utf8", "-c", ATTEMPT, *REFUSALS]
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
    for (name, words), refusal in zip(REFUSALS.items(), said.splitlines(), strict=True):
        assert words in refusal, name


def test_an_export_of_nothing_but_brackets_is_not_parsed():
    text = '{"format": "arcani-campaign", "version": 1, "rules": [' + "[]," * 3_000_000 + "[]]}"
    with pytest.raises(Refused, match="limit of 50 MB or 3,000,000 values"):
        verify(Source.from_text(text))


def test_house_rules_have_a_limit_on_keys():
    with pytest.raises(Refused, match="limit is 4,000 keys"):
        intrigue_rules(Source.from_text("".join(f"intrigue.k{n} = 1\n" for n in range(4000))))
