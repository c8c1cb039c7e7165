"""Bringing a branch's entry up to date with its diff, and keeping what a person wrote."""

from collections.abc import Sequence
from dataclasses import dataclass

from relnotes.features.perf.catalog import covers
from relnotes.features.perf.claims import read_line
from relnotes.features.perf.entries import MEASURED, PerfEntry
from relnotes.features.perf.staleness import Facts


@dataclass(frozen=True, slots=True)
class Derived:
    """The part of an entry that came from the diff, and so may be replaced when the diff changes."""

    keys: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    measured: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    """The lines that were given with `-m`: a person's, whatever their form."""


def updated_keys(
    entry: PerfEntry, asked: PerfEntry, gone: Sequence[str], now: Sequence[str]
) -> tuple[str, ...]:
    """The entry's keys with those `asked` for and those derived `now`, less any that were derived and are `gone`."""
    own = (*(key for key in entry.keys if key in now or key not in gone), *asked.keys)
    return tuple(dict.fromkeys((*own, *(key for key in now if not covers(own, key)))))


def keys_of_stale_lines(entry: PerfEntry, facts: Facts) -> list[str]:
    """A key that a stale line names was derived with it."""
    stale = (read_line(line) for line in entry.description if facts.is_stale(line, entry.description))
    return [
        key
        for line in filter(None, stale)
        for key in (*line.keys, *(claim.name for claim in line.claims if claim.kind == "key"))
    ]


def updated_lines(
    entry: PerfEntry, asked: PerfEntry, before: Derived, now: Derived, facts: Facts
) -> tuple[str, ...]:
    """The description with what was `asked` for, and what was derived `before` exchanged for what is `now`."""
    current = (*now.lines, *now.measured, *now.messages)
    unsure = [line for line in entry.description if line not in (*current, *before.lines, *before.measured)]
    replaced = [
        line
        for line in unsure
        if facts.is_stale(line, entry.description) or facts.is_restated(line, now.lines)
    ]
    kept = [
        line
        for line in entry.description
        if (line in current or line in unsure)
        and line not in replaced
        and not (now.measured and line.startswith(MEASURED) and line not in current)
    ]
    # A derived line that is no longer there was reworded or struck out on purpose.
    struck = () if replaced else before.lines
    fresh = [line for line in now.lines if line not in struck and not _is_said(line, kept)]
    return tuple(dict.fromkeys([*kept, *asked.description, *fresh, *now.measured] or now.lines))


def _is_said(line: str, lines: Sequence[str]) -> bool:
    return any(other.startswith((f"{line} ", f"{line},", f"{line}.", f"{line};")) for other in lines)
