"""What a feature package offers, and how the app finds it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from threading import Event
from typing import Literal, TypeAlias

from fastapi import APIRouter

from arcani.store.database import Database

WEB = Path(__file__).parent

Where: TypeAlias = Literal["server", "pocket"]


@dataclass(frozen=True)
class Feature:
    """What one package of `arcani.web` adds to the app. Each package has one, named `feature`."""

    routers: Sequence[APIRouter]
    uploads: Mapping[str, int] = field(default_factory=dict)
    """The route paths that take files, each with the most bytes that a link's holder may send."""
    background: Callable[[Database, Event], None] | None = None
    """Runs in a thread of its own while the server does, and returns once the event is set."""
    only: Where | None = None
    """Set for a feature that only the server, or only the pocket edition, has."""


def feature_names() -> list[str]:
    return [module.name for module in iter_modules([str(WEB)]) if module.ispkg]


def find_features(where: Where = "server") -> dict[str, Feature]:
    found = {name: import_module(f"arcani.web.{name}").feature for name in feature_names()}
    return {name: feature for name, feature in found.items() if feature.only in (None, where)}


def uploads_of(features: Mapping[str, Feature]) -> dict[str, int]:
    return {path: most for feature in features.values() for path, most in feature.uploads.items()}
