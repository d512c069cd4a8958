"""Three kingdoms whose spies can reach each other's post."""

from arcani.formats.source import Source
from arcani.referee import Campaigns
from tests.conftest import EXAMPLES

THREE = f"""
edition = 2
{(EXAMPLES / "frontier.toml").read_text().replace("level = 5", "level = 10")}
[[kingdoms]]
name = "Goths"
gold = 30000
capital = "Metz"

[[places]]
name = "Metz"
kind = "town"
at = "0609"
owner = "Goths"

[[characters]]
name = "Alaric"
kingdom = "Goths"
rank = "king"
base = "Metz"

[[characters]]
name = "Sarus"
kingdom = "Goths"
rank = "agent"
level = 10
base = "Metz"

[[characters]]
name = "Gainas"
kingdom = "Goths"
rank = "agent"
level = 10
base = "Metz"
"""
# Under this seed, each of these succeeds unseen on turns 1 and 2.
SEED = "post5"
GOTHS_FORGE_HUNS = "Sarus: forge 0906"
GOTHS_READ_HUNS = "Gainas: intercept 0906"
GOTHS_READ_FRANKS = "Gainas: intercept 0304"
FRANKS_READ_HUNS = "Wulfram: intercept 0906"


def three(database, **options):
    return Campaigns(database).new("rhine", Source.from_text(THREE), seed=SEED, **options)


def play(campaign, **orders):
    for kingdom, text in orders.items():
        campaign.seat(kingdom).give_orders(text)
    campaign.resolve(campaign.status().turn)


def posts(campaign):
    return [campaign.seat(kingdom).post for kingdom in ("Franks", "Huns", "Goths")]


def read(mailbox):
    return [(letter.sender, list(letter.to), letter.text) for letter in mailbox.letters()]
