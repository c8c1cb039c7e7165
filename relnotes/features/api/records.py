"""A difference between two versions of the code that a user can see."""

from dataclasses import dataclass
from typing import Literal

Surface = Literal["python", "setting", "option", "environment"]
ApiKind = Literal["removed", "changed", "deprecated", "added"]

BY_POSITION = "only where it is given by position"
"""The detail of a deprecation that leaves its parameter in place."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ApiChange:
    name: str
    parameter: str | None = None
    surface: Surface
    kind: ApiKind
    certain: bool = True
    numbers: tuple[int, ...] = ()
    """The pull requests that made it."""
    ids: tuple[str, ...] = ()
    """The changes that made it, by `Change.id`."""
    file: str | None = None
    internal: bool = False
    """Its name looks public, but the project neither exports nor documents it."""
    detail: str | None = None
    """Markdown: how it changed, or why it is not certain."""
    replacement: str | None = None
    """What to use in its place, where the code says."""

    @property
    def by_position(self) -> bool:
        return self.detail == BY_POSITION

    @property
    def label(self) -> str:
        return f"{self.name}({self.parameter})" if self.parameter else self.name
