"""The host's page for deadlines, absent players and notices, and the threads that act on them."""

from arcani.web.features import Feature
from arcani.web.schedule import api, background

feature = Feature([api.pages, api.router], background=background.run_chores, only="server")
