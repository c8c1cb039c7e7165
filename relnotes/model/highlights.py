"""A bullet of the notes, which stands for one change or several."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Highlight:
    section: str
    text: str
    """Markdown, without the numbers."""
    numbers: tuple[int, ...] = ()
    area: str | None = None
    """A bold lead-in."""
