"""The undeclared pins that moved, read from the manifests that differ between two commits."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from relnotes.features.pins.files import PinReader, UnreadableError
from relnotes.features.pins.occurrences import Manifest, Occurrence, plain_name
from relnotes.features.pins.ownership import home_of, likely_homes
from relnotes.features.pins.pairing import Move, find_moves
from relnotes.features.pins.workspaces import Workspaces, homes, offered, without_offers
from relnotes.git.trees import Files, TreeDiff
from relnotes.model.history import Point


def found_moves(
    reader: PinReader, diff: TreeDiff, old: Point, new: Point
) -> tuple[list[Move], list[Occurrence], list[Occurrence]]:
    """The moves, then all that the changed files pin at `old`, and at `new`."""
    sides = (diff.before, diff.after)
    reader.fetch(file for side in sides for path, file in side.items() if reader.is_manifest(path, file))
    was, broken_before = reader.manifests(diff.before, old.name)
    now, broken_after = reader.manifests(diff.after, new.name)
    broken = {*broken_before, *broken_after}
    stated = [
        [s for path, manifest in side.items() if path not in broken for s in manifest.occurrences]
        for side in (was, now)
    ]
    before, after = _with_inherited(reader, diff, new, stated)
    for side, other, ref in ((after, before, new.name), (before, after, old.name)):
        # One that is written alike on both sides hides no change.
        known = {(s.file, s.doubt) for s in other}
        keys = {s.key for s in other if s.version}
        doubts = (s for s in side if (s.file, s.doubt) not in known and (side is after or s.key in keys))
        reader.warn_of_doubts(doubts, ref)
    # A pin may have moved into a broken file, or out of one.
    maybe_before, maybe_after = _mentions(reader, diff.before, broken), _mentions(reader, diff.after, broken)
    moves = [
        move
        for move in find_moves(before, after)
        if (move.old or not maybe_before(move.sides[0])) and (move.new or not maybe_after(move.sides[0]))
    ]
    manifests = [*was.items(), *now.items()]
    owner = reader.owner(manifests, [old.name, new.name], [*before, *after])
    moves = [move for move in moves if not owner.owns_move(move)]
    if unchanged := _workspace_manifests(reader, moves, diff, new):
        owner = reader.owner(
            manifests + unchanged, [old.name, new.name], (s for _, m in unchanged for s in m.occurrences)
        )
    return [move for move in moves if not owner.owns_move(move)], before, after


def _with_inherited(
    reader: PinReader, diff: TreeDiff, new: Point, stated: list[list[Occurrence]]
) -> list[list[Occurrence]]:
    """Each side's pins with their workspace's versions, and those of unchanged packages that inherit a change."""
    sides = [{path: f for path, f in side.items() if reader.may_share(path, f)} for side in diff]
    changed = {*sides[0], *sides[1]}
    if not changed:
        return stated
    reader.fetch(file for side in sides for file in side.values())
    offers = [{path: _versions_offered(reader.parsed(side, path)) for path in changed} for side in sides]
    moved = {path for path in changed if offers[0][path] != offers[1][path]}
    listed = reader.project.repository.list_files(new.sha)
    unchanged = {path: f for path, f in listed.items() if path not in changed and reader.may_share(path, f)}
    members = [p for p, f in unchanged.items() if not moved.isdisjoint(homes(p)) and reader.is_manifest(p, f)]
    needed = {home for path in (*changed, *members) for home in homes(path)}
    reader.fetch(file for path, file in unchanged.items() if path in needed)

    trees = [Workspaces(partial(reader.parsed, unchanged | side)) for side in sides]
    others = [s for path in members if (found := reader.parsed(unchanged, path)) for s in found.occurrences]
    heirs = [tree.resolved(others) for tree in trees]
    pairs = [pair for pair in zip(*heirs, strict=True) if pair[0].version != pair[1].version]
    resolved = [tree.resolved(own) for tree, own in zip(trees, stated, strict=True)]
    return [
        without_offers(own, [*own, *heirs[side]]) + [pair[side] for pair in pairs]
        for side, own in enumerate(resolved)
    ]


def _versions_offered(manifest: Manifest | None) -> dict[str, str | None]:
    return {label: offer.version or offer.inherits for label, offer in offered(manifest).items()}


def _mentions(reader: PinReader, files: Files, broken: set[str]) -> Callable[[Occurrence], bool]:
    """A test of whether a broken file may hold a pin, judged by its name."""
    try:
        text = plain_name("\n".join(reader.text(path, files[path]) for path in broken if path in files))
    except UnreadableError:
        return lambda _: True
    return lambda occurrence: plain_name(occurrence.name) in text


def _workspace_manifests(
    reader: PinReader, moves: Sequence[Move], diff: TreeDiff, new: Point
) -> list[tuple[str, Manifest]]:
    """Unchanged manifests that may show a moved package to be the repository's own. Only their names are used."""
    likely = likely_homes(move.sides[-1] for move in moves)
    if not likely:
        return []
    files = {
        path: file
        for path, file in reader.project.repository.list_files(new.sha).items()
        if path.endswith((".json", ".toml")) and path not in diff.after and home_of(path) in likely
        if reader.is_manifest(path, file)
    }
    reader.fetch(files.values())
    manifests = []
    for path, file in files.items():
        with suppress(UnreadableError):  # It did not change, so no row depends on it.
            manifests.append((path, reader.manifest(path, file)))
    return manifests
