"""What an import has done, or would do."""

from dataclasses import dataclass, field

from bowlgame.locale import Text


@dataclass
class Outcome:
    item: int | None = None
    added: int = 0
    unchanged: int = 0
    skipped: int = 0
    is_merge: bool = False
    conflicts: list[Text] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)
    """About what was added."""
    changes: list[Text] = field(default_factory=list)
    """All that another book has changed in this one, and then the effect on the money."""

    def counts(self) -> dict[str, int]:
        return {
            "added": self.added,
            "unchanged": self.unchanged,
            "conflicting": len(self.conflicts),
            "skipped": self.skipped,
        }
