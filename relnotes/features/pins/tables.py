"""Pins as headers and cells of plain text, for a terminal or for Markdown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import wrap

from relnotes.features.pins.records import Location, Pin
from relnotes.features.pins.report_records import PinHistory, PinValue
from relnotes.features.pins.versions import abbreviate, printable
from relnotes.formats.markdown import cell, escape
from relnotes.formats.phrases import first_few

_NOTE = "Note"


@dataclass(frozen=True, slots=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def width(self) -> int:
        return sum(max(map(len, column)) + 3 for column in zip(self.headers, *self.rows, strict=True)) - 3

    def markdown(self) -> str:
        def line(texts: Sequence[str]) -> str:
            # A note is Markdown already.
            pairs = zip(self.headers, texts, strict=True)
            return f"| {' | '.join(cell(text if header == _NOTE else escape(text)) for header, text in pairs)} |\n"

        return line(self.headers) + "|---" * len(self.headers) + "|\n" + "".join(map(line, self.rows))


def values_table(pins: Sequence[PinValue]) -> Table:
    rows = [
        (
            label(pin),
            abbreviate(pin.version),
            (pin.declared and pin.scope) or "",
            _places(pin.locations),
            pin.note or "",
        )
        for pin in pins
    ]
    return _without_empty_columns(("Dependency", "Version", "Scope", "Where", _NOTE), rows)


def changes_table(pins: Sequence[Pin], old: str, new: str) -> Table:
    rows = [
        (
            label(pin),
            pin.scope or "",
            abbreviate(pin.old or "—"),
            abbreviate(pin.new or "—"),
            _change(pin),
            pin.note or "",
            ", ".join([*(f"#{number}" for number in pin.numbers), *(sha[:7] for sha in pin.commits)]),
        )
        for pin in pins
    ]
    return _without_empty_columns(("Dependency", "Scope", old, new, "Change", _NOTE, "PRs"), rows)


def history_table(history: PinHistory) -> Table:
    """A row for each release, and a column for each pin."""
    values = [pin for release in history.releases for pin in release.pins]
    scopes: dict[str, set[str | None]] = {}
    for pin in values:
        scopes.setdefault(label(pin), set()).add(pin.scope if pin.declared else None)

    def column(pin: PinValue) -> str:
        return f"{label(pin)} ({pin.scope})" if pin.declared and len(scopes[label(pin)]) > 1 else label(pin)

    columns = moved_first([release.pins for release in history.releases], column)
    rows = []
    for release in history.releases:
        versions: dict[str, dict[str, None]] = {name: {} for name in columns}
        for pin in release.pins:
            versions[column(pin)][abbreviate(pin.version)] = None
        rows.append([release.ref or "", *("; ".join(found) or "—" for found in versions.values())])
    return Table(["Release", *columns], rows)


def history_lines(matrix: Table, width: int) -> Iterator[str]:
    """A matrix that is too wide for a terminal: each pin's versions, with the releases that had them."""
    refs, *columns = zip(*matrix.rows, strict=True)
    steady = []
    for name, cells in zip(matrix.headers[1:], columns, strict=True):
        runs = [
            (versions, [ref for ref, _ in run])
            for versions, run in groupby(zip(refs, cells, strict=True), lambda pair: pair[1])
        ]
        if len(runs) == 1:
            steady.append((name, cells[0]))
            continue
        yield from wrap(name, width)
        yield from _aligned(
            [(f"{run[-1]} to {run[0]}" if run[1:] else run[0], versions) for versions, run in runs], width
        )
        yield ""
    if steady:
        yield f"Unchanged from {refs[-1]} to {refs[0]}" if refs[1:] else refs[0]
        yield from _aligned(steady, width)


def moved_first(releases: Sequence[Sequence[PinValue]], name_of: Callable[[PinValue], str]) -> list[str]:
    """The names of the pins: those that were bumped, then those that came or went, then the rest."""
    versions: dict[str, list[set[str]]] = {}
    for index, pins in enumerate(releases):
        for pin in pins:
            versions.setdefault(name_of(pin), [set() for _ in releases])[index].add(pin.version)

    def rank(name: str) -> tuple[bool, bool, bool]:
        states = {frozenset(found) for found in versions[name]}
        return len(states) == 1, len(states - {frozenset()}) == 1, not versions[name][0]

    return sorted(versions, key=rank)


def _aligned(pairs: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    indent = min(max(len(left) for left, _ in pairs) + 4, width // 2)
    for left, versions in pairs:
        lines = [line for version in versions.split("; ") for line in wrap(version, width - indent)]
        if len(left) + 4 > indent:
            yield from wrap(left, width, initial_indent="  ", subsequent_indent="  ")
        else:
            yield f"  {left}".ljust(indent) + lines.pop(0)
        yield from (" " * indent + line for line in lines)


def label(pin: Pin | PinValue) -> str:
    columns = ", ".join(f"{name} {value}" for name, value in pin.columns.items())
    return f"{pin.name} ({columns})" if columns else pin.name


def _change(pin: Pin) -> str:
    if not pin.changed:
        return "unchanged" if pin.old else "unknown"
    return "added" if pin.old is None else "removed" if pin.new is None else pin.direction or "changed"


def _places(locations: Sequence[Location]) -> str:
    return printable(first_few(list(map(str, locations)), 2))


def _without_empty_columns(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    used = [index for index in range(len(headers)) if any(row[index] for row in rows)]
    return Table([headers[index] for index in used], [[row[index] for index in used] for row in rows])
