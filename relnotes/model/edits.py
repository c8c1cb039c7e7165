"""A change to one file, made or only planned."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Edit:
    path: Path
    old: bytes | None
    """None where there was no file."""
    new: bytes | None

    @property
    def changed(self) -> bool:
        return self.old != self.new
