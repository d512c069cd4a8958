"""The host's page for deadlines, absent players and notices, and the threads that keep them."""

from arcani.web.features import Feature
from arcani.web.schedule import api, rounds

feature = Feature([api.pages, api.router], background=rounds.make_rounds, only="server")
