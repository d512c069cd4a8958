"""What every kind of outside result says of itself."""

from dataclasses import dataclass

from arcani.store.entries import OutsideResult


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """One thing of the open turn that could be settled outside."""

    key: str
    """Under which its claim is kept."""
    sides: tuple[str, ...]
    awaited: bool
    agreed: OutsideResult | None
    hold_up: str
    """For the referee: what the turn waits for, and what would end the wait."""
    headline: str
    summons: str
    """For its sides alone: what they must do."""
