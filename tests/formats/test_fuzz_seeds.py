import pytest

from arcani.formats.source import Source
from scripts.fuzz.targets import TARGETS


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_fuzzer_starts_from_files_that_are_accepted(target):
    """From a refused file it would seldom get past the first check."""
    assert target.seeds
    for seed in target.seeds:
        target.read(Source("seed", seed))
