"""From single occurrences to the rows of a table that a person would publish."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from relnotes.features.pins.occurrences import ANY_VERSION, Key, Occurrence, Role, plain_name
from relnotes.features.pins.pairing import Move, release_of
from relnotes.features.pins.records import Location, Pin
from relnotes.features.pins.report_records import PinValue
from relnotes.features.pins.versions import direction, is_small_step, printable, spelling
from relnotes.formats.phrases import first_few

_NAMED_IN_A_SCOPE = 2
# A manifest this many folders down is likely a side project's.
_DEEP = 2
# Their libraries are bundled or compiled in, so a user seldom has to match them.
_BUILT_IN = ("cargo", "go", "npm")
# What a user's own stack has to match. Most projects name theirs by an extra, or pin them exactly.
_ENGINE = re.compile(
    r"(?:torch|tensorflow|jax|onnxruntime|tensorrt|tensorrt-llm|vllm|sglang|transformers|transformer-engine|ray"
    r"|triton|deepspeed|megatron(?:-\w+)?|cuda|rocm|nccl|numpy|django|electron|react|vue|tokio)(?:-(?:version|tag|ref))?"
)


@dataclass(frozen=True, slots=True)
class Row:
    """A row, with what it was made from."""

    pin: Pin
    moves: tuple[Move, ...] = ()

    @property
    def occurrences(self) -> list[Occurrence]:
        return [side for move in self.moves for side in move.sides]

    @property
    def key(self) -> Key:
        return self.occurrences[0].key

    @property
    def is_compiled(self) -> bool:
        """Whether only compiled files have it, those of tests and docs aside."""
        return all(each.compiled or each.is_support for each in self.occurrences)

    @property
    def statements(self) -> list[Occurrence]:
        """With the lines of the workspace that they take their versions from."""
        found = self.occurrences
        return found + [occurrence.source for occurrence in found if occurrence.source]


def merge_moves(moves: Iterable[Move]) -> list[Row]:
    """One row for a pin that moves alike in many files, and for the variants of an image that move together."""
    alike: dict[Hashable, list[Move]] = defaultdict(list)
    for move in moves:
        versions = [side and release_of(side) for side in (move.old, move.new)]
        if None in versions or versions[0] == versions[1]:
            versions = [side and spelling(side.version or "") for side in (move.old, move.new)]
        alike[move.sides[-1].key, *versions].append(move)
    return [_row(sorted(group, key=lambda move: _order(move.sides[-1]))) for group in alike.values()]


def arrange(rows: Sequence[Row], max_rows: int) -> list[Row]:
    """What matters most comes first, and what the table has no room for is folded."""
    ranked = _repeats_last(sorted(_compiled_folded(rows), key=_rank))
    room = min(max_rows, sum(not row.pin.folded for row in ranked))
    shown = sorted(ranked[:room], key=lambda row: (_kind(row), _by_name(row)))
    folded = sorted(
        ranked[room:], key=lambda row: (row.pin.folded, not (row.pin.old and row.pin.new), _by_name(row))
    )
    return shown + [_folded(row) for row in folded]


def _folded(row: Row) -> Row:
    return Row(replace(row.pin, folded=True), row.moves)


def _compiled_folded(rows: Sequence[Row]) -> list[Row]:
    """Where a requirement moved, that is the news, and not what a resolver then chose for it."""
    stated = {row.key for row in rows if not (row.pin.folded or row.is_compiled)}
    return [_folded(row) if row.is_compiled and row.key in stated else row for row in rows]


def _repeats_last(ranked: list[Row]) -> list[Row]:
    """A dependency has one row above the fold. It gets another only for a required bump, and if there is room."""
    told: set[object] = set()
    firsts: list[Row] = []
    repeats: list[Row] = []
    folded: list[Row] = []
    for row in ranked:
        first, is_bump = row.moves[0].sides[-1], bool(row.pin.old and row.pin.new)
        # A variable that moved tells of the pin that it now fills in.
        is_repeat = first.key in told or (not is_bump and not told.isdisjoint(first.locations[1:]))
        if row.pin.folded or (is_repeat and not (is_bump and first.role <= Role.REQUIRED)):
            folded.append(_folded(row) if is_repeat else row)
        else:
            (repeats if is_repeat else firsts).append(row)
            told.update([first.key, first.locations[0]] if is_bump else [])
    return firsts + repeats + folded


def merge_occurrences(occurrences: Iterable[Occurrence]) -> list[Row]:
    """The pins of one tree, as rows that have only a new side."""
    stated = (occurrence for occurrence in occurrences if occurrence.version and not occurrence.incidental)
    rows = merge_moves(Move(None, occurrence) for occurrence in stated)
    return sorted(rows, key=lambda row: (_rank(row)[:3], _by_name(row)))


def as_value(pin: Pin) -> PinValue:
    return PinValue(
        name=pin.name,
        version=pin.new or "",
        locations=pin.locations,
        columns=pin.columns,
        scope=pin.scope,
        note=pin.note,
        table=pin.table,
        declared=pin.declared,
        folded=pin.folded,
    )


def _row(moves: Sequence[Move]) -> Row:
    latest = [move.sides[-1] for move in moves]
    shipped = [m for m in moves if not all(side.is_support for side in m.sides)]
    olds, news = [m.old for m in moves if m.old], [m.new for m in moves if m.new]
    old, new = _version(olds), _version(news)
    is_variants = "*" in f"{old}{new}" and bool(olds and news) and latest[0].ecosystem == "image"
    pin = Pin(
        name=printable(latest[0].name),
        old=old,
        new=new,
        changed=True,
        locations=_locations(latest),
        old_locations=_locations(move.old for move in moves if move.old),
        scope=printable(_scope([move.sides[-1].stated for move in shipped or moves])),
        direction=direction(release_of(olds[0]), release_of(news[0])) if is_variants else direction(old, new),
        folded=not shipped,
    )
    return Row(pin, tuple(moves))


def _version(occurrences: Sequence[Occurrence]) -> str | None:
    """Of an image's variants, what their tags share: `9.1.0-*-py3.12`."""
    versions = list({spelling(s.version or ""): s.version or "" for s in reversed(occurrences)}.values())
    if not versions[1:]:
        return printable(versions[0]) if versions else None
    tags = [version.partition("@")[0].split("-") for version in versions]
    start = len(_shared(tags))
    end = _shared([tag[start:][::-1] for tag in tags])[::-1]
    return printable("-".join([*(tags[0][:start] or tags[0][:1]), "*", *end]))


def _shared(tags: Sequence[Sequence[str]]) -> list[str]:
    """The parts that all of them start with."""
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*tags, strict=False))]


def _locations(occurrences: Iterable[Occurrence]) -> tuple[Location, ...]:
    return tuple(dict.fromkeys(location for occurrence in occurrences for location in occurrence.locations))


def _scope(occurrences: Sequence[Occurrence]) -> str:
    files = list(dict.fromkeys(occurrence.file for occurrence in occurrences))
    groups = list(dict.fromkeys(occurrence.group for occurrence in occurrences))
    if len(files) <= _NAMED_IN_A_SCOPE:
        scope = ", ".join(files)
    elif folder := posixpath.commonpath(files):
        scope = f"{len(files)} files in {folder}/"
    else:
        scope = f"{files[0]} and {len(files) - 1} more"
    if "" in groups:
        return scope
    return f"{scope} ({first_few(groups, _NAMED_IN_A_SCOPE)})"


def _order(occurrence: Occurrence) -> tuple[int, int, str]:
    return occurrence.role, occurrence.stated.file.count("/"), occurrence.stated.file


def _by_name(row: Row) -> tuple[str, str, str, str]:
    return row.pin.name.lower(), row.pin.scope or "", row.pin.old or "", row.pin.new or ""


def _kind(row: Row) -> tuple[bool, bool]:
    """Sorts the project's platforms first, and the libraries that are built into it last."""
    role, depth, _ = min(map(_order, row.occurrences))
    return not (role == Role.PLATFORM and depth < _DEEP), row.occurrences[0].ecosystem in _BUILT_IN


def _rank(row: Row) -> tuple[object, ...]:
    """Lower for a row that users are likelier to ask about. Each reason to doubt that counts as one."""
    role, depth, _ = min(map(_order, row.occurrences))
    is_not_platform, is_library = _kind(row)
    is_remote = depth >= _DEEP and len(row.moves) <= _NAMED_IN_A_SCOPE
    is_one_sided = not (row.pin.old and row.pin.new)
    latest = row.moves[0].sides[-1]
    name = plain_name(latest.name)
    is_engine = not is_remote and (
        latest.ecosystem == "image"
        or bool(_ENGINE.fullmatch(name))
        or any(plain_name(s.group) == f"{name} extra" for s in row.occurrences)
    )
    version = row.pin.new or row.pin.old or ""
    doubts = (
        role >= Role.OPTIONAL,
        is_library,
        is_remote and latest.ecosystem != "submodule",
        is_one_sided,
        is_one_sided and (is_library or is_remote),
        is_library and is_small_step(row.pin.old, row.pin.new),
        # A floor leaves the choice to the user.
        version.startswith(">") and "<" not in version and is_small_step(row.pin.old, row.pin.new),
        version == ANY_VERSION,
    )
    standing = sum(doubts) - 2 * (is_engine and not is_one_sided and version != ANY_VERSION)
    return row.pin.folded, is_not_platform, standing, is_one_sided, -len(row.moves), depth, _by_name(row)
