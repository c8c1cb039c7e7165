"""A bullet of the notes, which stands for one change or several."""

from dataclasses import dataclass
from typing import Literal

Wording = Literal["drafted", "machine", "person"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Highlight:
    section: str
    """A heading, such as "Bug Fixes"."""
    text: str
    """Markdown, without the numbers."""
    numbers: tuple[int, ...] = ()
    """Of each change that has one: the original's number, else its own."""
    area: str | None = None
    """A bold lead-in."""
    ids: tuple[str, ...] = ()
    """The changes that it stands for, by `Change.id`, so that one without a number can be cited too."""
    wording: Wording = "drafted"
    """Who wrote the text: the tool's rules, a language model or a person."""
