"""Counts and lists as a sentence has them."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or f'{noun}s'}"


def joined(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else "".join(items)


def first_few(items: Sequence[str], most: int = 5) -> str:
    """`a, b and 3 more`."""
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")


def day_of(time: int) -> str | None:
    """In UTC, as YYYY-MM-DD. None for a time beyond the calendar."""
    try:
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=time)).date().isoformat()
    except OverflowError:
        return None
