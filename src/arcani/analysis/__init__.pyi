from .bots import Bot as Bot
from .bots import make_bot as make_bot
