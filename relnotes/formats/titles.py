"""Titles as one bounded line of printable text."""

from relnotes.formats.patterns import lazy_pattern
from relnotes.limits import MAX_TITLE_CHARS

# Control characters would reach a terminal; direction overrides would make a title read as another.
_UNPRINTABLE = lazy_pattern("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_KEPT_TAIL = 40


def one_line(text: str) -> str:
    """Flatten a title. One that is too long is cut in the middle, as its number is at the end."""
    line = " ".join((text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).split())
    if len(line) <= MAX_TITLE_CHARS:
        return line
    return f"{line[: MAX_TITLE_CHARS - _KEPT_TAIL - 1]}…{line[-_KEPT_TAIL:]}"
