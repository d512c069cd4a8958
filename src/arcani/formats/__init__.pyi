from .encodings import decoding as decoding
from .rulebook.intrigue_rules import intrigue_rules as intrigue_rules
from .rulebook.skirmish_rules import skirmish_rules as skirmish_rules
from .scenario import read_scenario as read_scenario
