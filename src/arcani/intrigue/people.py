"""I72. The orders that are in force only between people."""

from dataclasses import replace
from functools import lru_cache

from arcani.intrigue.rules import LATER_ROWS, OFF, Rules


def rules_among(rules: Rules, people: int) -> Rules:
    """Return the rules that orders are given under while that many people play.

    A turn is resolved by the whole rules, so a bounty that was offered earlier is still paid.
    """
    return _for_too_few(rules) if people < rules.fewest_people else rules


@lru_cache(128)  # odds are cached by the identity of their rules
def _for_too_few(rules: Rules) -> Rules:
    return replace(
        rules,
        gifts=OFF,
        sharing=OFF,
        bounty_turns=OFF,
        votes=OFF,
        intercepts=OFF,
        forgeries=OFF,
        fewest_people=OFF,
        chart={key: cell for key, cell in rules.chart.items() if key[0] not in LATER_ROWS},
        with_more_people=rules,
    )
