"""Names that `arcani.formats` has promised, and that live in `arcani.rulebook`."""

from arcani.rulebook.chart import read_chart
from arcani.rulebook.intrigue_rules import intrigue_rules
from arcani.rulebook.skirmish_rules import skirmish_rules

__all__ = ["intrigue_rules", "read_chart", "skirmish_rules"]
