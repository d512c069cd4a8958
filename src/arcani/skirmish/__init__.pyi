from .attempts import Attempt as Attempt
from .figures import Figure as Figure
from .figures import Wounds as Wounds
from .odds import action_odds as action_odds
from .rules import Rules as Rules
