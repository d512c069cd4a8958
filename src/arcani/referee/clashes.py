"""What a file and this database disagree about, and which of them wins."""

from arcani.errors import Clash, Refused


class Clashes:
    """Collects the clashes of one import. With no winner chosen, `check` refuses the import."""

    def __init__(self, *, replace: bool = False, keep: bool = False) -> None:
        if replace and keep:
            raise Refused("Choose only one winner: the file, or the copy that is here.")
        self.replace, self.keep = replace, keep
        self.found: list[str] = []

    def file_wins(self, about: str, lost_here: str, lost_there: str) -> bool:
        """Note a clash with what each side stands to lose, and say which way it goes."""
        self.found.append(
            f"{about}\n- If the file wins, you lose {lost_here}."
            f"\n- If this copy wins, you lose {lost_there}."
        )
        return not self.keep

    def check(self) -> None:
        """Call this last in the import's transaction, so that a refusal changes nothing."""
        if self.found and not (self.replace or self.keep):
            raise Clash(
                "The file clashes with the copy that is here, so nothing was changed.",
                *(f"\n{clash}" for clash in self.found),
                "\nEither way, all the rest is joined, and what loses stays on record. "
                "The choice is final.",
            )
