"""A note as a reader finds it, before it has an owner, a category or Markdown."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from relnotes.features.author_notes.records import NoteSource
from relnotes.formats.markup import Markup

BUMPS = ("none", "patch", "minor", "major")


class Entry(NamedTuple):
    text: str
    """Empty where the author says that users need no note."""
    markup: Markup = "markdown"
    types: tuple[str, ...] = ()
    """The author's words for its type, the nearest first."""
    numbers: tuple[int, ...] = ()
    """The issues or pull requests that it says it is about."""
    commit: str | None = None
    """Likewise, the start of a sha."""
    packages: Mapping[str, str] | None = None
    """A changeset's bump for each package."""
    area: str | None = None
    unpublished: bool = False
    """Of a type whose text the project does not print."""
    definitions: str = ""
    """The link targets of its file."""
    line: int = 1
    source: NoteSource = "fragment"
    file: str | None = None

    @property
    def bump(self) -> str | None:
        return max(self.packages.values(), key=BUMPS.index) if self.packages else None


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(int(digits) for digits in re.findall(r"(?<![0-9])[1-9][0-9]{0,8}(?![0-9])", text))


def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", re.sub(r"https?://[^\s)>]+", "", text.casefold())))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """From 0 to 1: how much of their words two texts share."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0
