"""`--help` lists commands without importing them, and lists them truly."""

import subprocess
import sys
from importlib import import_module
from pkgutil import iter_modules

import pytest
import typer

from arcani.cli import commands
from arcani.cli.loading import load_command

GROUPS = [module.name for module in iter_modules(commands.__path__) if module.ispkg]


def test_every_command_has_a_summary():
    assert [module.name for module in iter_modules(commands.__path__)] == list(commands.SUMMARIES)


@pytest.mark.parametrize("group", GROUPS)
def test_a_groups_list_has_every_command_of_its_modules_with_its_help(group):
    package = import_module(f"{commands.__name__}.{group}")
    modules = [
        import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
    ]
    real = {
        name: command.help
        for module in modules
        if hasattr(module, "app")
        for name, command in typer.main.get_group(module.app).commands.items()
    }
    assert {name: listed.help for name, listed in load_command(group).commands.items()} == real


def test_listing_the_commands_loads_no_database_or_server():
    program = (
        "import sys; from arcani.cli.main import app\n"
        f"for group in [[], *zip({GROUPS})]: app([*group, '--help'], standalone_mode=False)\n"
        "print({'sqlalchemy', 'pydantic', 'fastapi'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert "chronicle" in out
    assert out.endswith("set()\n")


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        ("roster check", ["intrigue.world", "raid.state"]),
        ("campaign report", ["analysis", "formats.sites", "referee.campaigns.record.exports"]),
    ],
)
def test_a_common_command_loads_no_feature_that_it_has_no_use_for(command, needless):
    program = (
        "import sys; from arcani.cli.main import app\n"
        f"app({[*command.split(), '--help']}, standalone_mode=False)\n"
        f"print([name for name in {needless} if 'arcani.' + name in sys.modules])"
    )
    out = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert out.endswith("[]\n")
