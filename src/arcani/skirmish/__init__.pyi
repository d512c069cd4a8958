from .attempts import Attempt as Attempt
from .figures import Figure as Figure
from .figures import Wounds as Wounds
from .odds import ActionQuestion as ActionQuestion
from .odds import action_odds as action_odds
from .one_roll import ActionRoll as ActionRoll
from .one_roll import roll_action as roll_action
from .rules import Rules as Rules
