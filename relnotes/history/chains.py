"""A change with the reverts and re-landings that follow it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from relnotes.model.history import Trace

Key = tuple[str, Hashable]
"""A way to name a change, as in `("pr", 12)`, `("sha", "1a2b…")` or `("title", "add a cache")`."""


@dataclass(slots=True)
class Chain:
    """Changes of which each undoes the one before, by their place in the range."""

    members: list[int]
    starts_with_revert: bool = False
    undoes: frozenset[Key] = frozenset()
    """What the first member reverts, where that is outside the range."""

    @property
    def has_effect(self) -> bool:
        return len(self.members) % 2 == 1

    @property
    def ends_with_revert(self) -> bool:
        return self.has_effect == self.starts_with_revert


class Line(NamedTuple):
    """One side of a range, with its reverts and re-landings marked."""

    traces: list[Trace]
    chains: list[Chain]
