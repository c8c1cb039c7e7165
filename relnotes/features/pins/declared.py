"""The values of the declared pins at one commit, and their rows between two."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from relnotes.features.pins.files import LinkError, Snapshot, UnreadableError
from relnotes.features.pins.occurrences import Occurrence, plain_name
from relnotes.features.pins.pairing import Move
from relnotes.features.pins.readings import Reading
from relnotes.features.pins.records import Location, Pin
from relnotes.features.pins.report_records import PinProblem
from relnotes.features.pins.rows import Row
from relnotes.features.pins.settings import DeclaredPin, PinSource
from relnotes.features.pins.versions import direction, printable, same_version, spelling


@dataclass(frozen=True, slots=True)
class Resolved:
    pin: DeclaredPin
    readings: tuple[Reading, ...] = ()
    problem: PinProblem | None = None
    """Why there are no readings."""

    @property
    def is_absent(self) -> bool:
        """Known not to be there, as opposed to unknown."""
        return self.problem is not None and self.problem.code == "pin-not-found"

    @property
    def by_columns(self) -> dict[str, list[Reading]]:
        """The readings of each row. The first gives its version, and the others have to agree."""
        rows = defaultdict(list)
        for reading in self.readings:
            rows[describe_columns(reading.columns)].append(reading)
        return dict(rows)


def resolve(pins: Sequence[DeclaredPin], snapshot: Snapshot) -> list[Resolved]:
    def one(pin: DeclaredPin) -> Resolved:
        if pin.follows:
            return _following(pin, one(next(other for other in pins if other.name == pin.follows)))
        return Resolved(pin, (snapshot.literal(pin),)) if pin.value else _from_sources(pin, snapshot)

    return [one(pin) for pin in pins]


def problem(code: str, name: str, message: str, locations: Iterable[Location | None] = ()) -> PinProblem:
    return PinProblem(
        code=code, pin=name, message=printable(message), locations=tuple(filter(None, locations))
    )


def unreadable(pin: DeclaredPin, error: UnreadableError) -> PinProblem:
    return problem("unreadable-pin", pin.name, f"{pin.name} cannot be read from {error}", [error.location])


def describe_columns(columns: dict[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in sorted(columns.items()))


def describe_source(source: PinSource) -> str:
    how = [
        f"key {'.'.join(source.key)}" if source.key else "",
        source.pattern and f"pattern {source.pattern}",
    ]
    return f"{source.file} ({', '.join(filter(None, how))})" if any(how) else source.file


def as_occurrence(pin: DeclaredPin, reading: Reading) -> Occurrence | None:
    """In the form that lets a commit's effect on a declared pin be traced as on a found one."""
    if reading.location is None:
        return None
    name = f"{pin.name} {pin.scope} {describe_columns(reading.columns)}"
    lines = (reading.location.line,) if reading.location.line else ()
    return Occurrence("declared", name, reading.version, reading.location.file, lines)


def declared_rows(old: Resolved | None, new: Resolved) -> list[Row]:
    """With no `old`, or one that is unknown, nothing is said to have changed."""
    is_known = old is not None and (old.is_absent or not old.problem)
    before, after = old.by_columns if old and new.readings else {}, new.by_columns
    return [
        _row(new.pin, before.get(columns, []), after.get(columns, []), is_known=is_known)
        for columns in after | before
    ]


def claimed_by(resolved: Resolved, snapshot: Snapshot, occurrences: Iterable[Occurrence]) -> set[Occurrence]:
    """The found pins that are this declared pin under another name: those at its source and its mirrors."""
    name, readings = resolved.pin.name, [] if resolved.pin.follows else list(resolved.readings)
    for mirror in resolved.pin.mirrors:
        with suppress(UnreadableError):  # The check reports it.
            readings += snapshot.read(mirror)
    at: dict[Location, list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        for location in occurrence.locations:
            at[location].append(occurrence)
    claimed: set[Occurrence] = set()
    for reading in readings:
        if reading.location is None:
            continue
        near = at[reading.location] + at[Location(reading.location.file)]
        alike = [s for s in near if spelling(reading.version) in spelling(s.version or "")]
        named = [s for s in alike if plain_name(s.name) in plain_name(f"{name} {reading.context}")]
        claimed.update(named or alike, (s for s in alike if reading.location.line in s.lines[1:]))
    return claimed


def _from_sources(pin: DeclaredPin, snapshot: Snapshot) -> Resolved:
    link = None
    for source in pin.sources:
        try:
            if readings := snapshot.read(source):
                return Resolved(pin, tuple(readings))
        except LinkError as error:
            link = link or error  # A file that moved may have left one behind.
        except UnreadableError as error:
            # A later source may hold a stale version.
            return Resolved(pin, problem=unreadable(pin, error))
    if link:
        return Resolved(pin, problem=unreadable(pin, link))
    message = f"{pin.name} was not found in {' or '.join(map(describe_source, pin.sources))}"
    places = (Location(source.file) for source in pin.sources)
    return Resolved(pin, problem=problem("pin-not-found", pin.name, message, places))


def _following(pin: DeclaredPin, parent: Resolved) -> Resolved:
    if parent.problem:
        message = f"{pin.name} follows {pin.follows}, whose version is unknown"
        return Resolved(pin, problem=replace(parent.problem, pin=pin.name, message=message))
    readings = []
    for reading in parent.readings:
        version = next((own for its, own in pin.values.items() if same_version(its, reading.version)), None)
        if version is None:
            place = f" ({reading.location})" if reading.location else ""
            message = (
                f"{pin.name} follows {pin.follows}, but its values do not list {reading.version}{place}. "
                "Add that version to them in config.yaml"
            )
            return Resolved(pin, problem=problem("pin-value-unlisted", pin.name, message, [reading.location]))
        readings.append(replace(reading, version=version))
    return Resolved(pin, tuple(readings))


def _row(pin: DeclaredPin, before: list[Reading], after: list[Reading], *, is_known: bool) -> Row:
    old, new = (printable(side[0].version) if side else None for side in (before, after))
    changed = is_known and not (old and new and same_version(old, new))
    row = Pin(
        name=pin.name,
        old=old,
        new=new,
        changed=changed,
        locations=_locations(after or before),
        old_locations=_locations(before),
        columns={name: printable(text) for name, text in (after or before)[0].columns.items()},
        scope=pin.scope,
        note=pin.note,
        table=pin.table,
        direction=direction(old, new),
        declared=True,
    )
    was, now = (as_occurrence(pin, side[0]) if side else None for side in (before, after))
    return Row(row, (Move(was, now),) if changed and (was or now) else ())


def _locations(readings: list[Reading]) -> tuple[Location, ...]:
    return tuple(dict.fromkeys(reading.location for reading in readings if reading.location))
