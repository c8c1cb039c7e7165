"""Naming the pull requests that moved each pin."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from relnotes.features.pins.credit import Revision, Step, credit
from relnotes.features.pins.declared import as_occurrence, resolve
from relnotes.features.pins.files import PinReader, Snapshot, UnreadableError
from relnotes.features.pins.occurrences import Occurrence
from relnotes.features.pins.records import Pin
from relnotes.features.pins.rows import Row
from relnotes.git.repository import TreeFile
from relnotes.git.trees import Files, TreeDiff, diff_trees
from relnotes.model.history import Commit, Trace


def with_credit(
    reader: PinReader, rows: Sequence[Row], diff: TreeDiff, traces: Callable[[], Sequence[Trace]]
) -> tuple[Pin, ...]:
    paths = {occurrence.file for row in rows for occurrence in row.statements}
    touching = list(_touching(traces(), paths)) if paths else []
    if not touching:
        return tuple(row.pin for row in rows)
    pairs = [(next(iter(commit.parents), None), commit.sha) for _, commit in touching]
    diffs = diff_trees(reader.project.repository, pairs)
    sides = (side for each in (diff, *diffs) for side in (each.before, each.after))
    reader.fetch(side[path] for side in sides for path in paths & side.keys())
    ends, *steps = (_step(reader, each, paths) for each in (diff, *diffs))
    credited = credit(rows, [*ends.before, *ends.after], steps)
    return tuple(
        _credited(row, [touching[index][0] for index in indexes])
        for row, indexes in zip(rows, credited, strict=True)
    )


def _touching(traces: Sequence[Trace], paths: set[str]) -> Iterator[tuple[Trace, Commit]]:
    """A bump that was reverted, or that the baseline has already, is no part of the difference."""
    for trace in traces:
        if (
            trace.status in ("reverted", "shipped")
            or trace.landing.only_merges
            or paths.isdisjoint(trace.paths)
        ):
            continue
        for landing in (trace.landing, *trace.repeats):
            is_merge = bool(landing.commits and landing.commits[0].parents[1:])
            yield from ((trace, commit) for commit in landing.commits[: 1 if is_merge else None])


def _step(reader: PinReader, diff: TreeDiff, paths: set[str]) -> Step:
    def revisions(files: Files) -> list[Revision]:
        return [
            Revision(path, reader.text(path, files[path]), partial(_occurrences, reader, path, files[path]))
            for path in sorted(paths & files.keys())
        ]

    try:
        return Step(revisions(diff.before), revisions(diff.after))
    except UnreadableError as error:
        message = f"{error} in some commits, so its pins may not name every pull request"
        reader.project.warn("unreadable-manifest", message)
        return Step((), ())


def _occurrences(reader: PinReader, path: str, file: TreeFile) -> list[Occurrence] | None:
    found: list[Occurrence] | None = None
    with suppress(UnreadableError):  # A commit in the middle of the range may have broken it for a while.
        found = list(reader.manifest(path, file).occurrences)
    if not reader.is_declared(path, file):
        return found
    resolved = resolve(reader.project.settings.pins, Snapshot(reader, None, {path: file}, is_past=True))
    declared = [s for each in resolved for r in each.readings if (s := as_occurrence(each.pin, r))]
    return [*(found or ()), *declared] if declared or found is not None else None


def _credited(row: Row, traces: Sequence[Trace]) -> Pin:
    files = {occurrence.file for occurrence in row.statements}
    shas = {trace.landing.sha for trace in traces}
    numbers, commits = [], []
    for trace in traces:
        # A merge's diff repeats those of the changes that came in through it, and a batch's holds many.
        if not shas.isdisjoint(trace.landing.nested) or files.isdisjoint(trace.paths):
            continue
        is_guess = trace.in_batch and not trace.source
        if number := trace.number if is_guess else trace.original or trace.number:
            numbers.append(number)
        else:
            commits.append(trace.landing.sha)
    return replace(row.pin, numbers=tuple(dict.fromkeys(numbers)), commits=tuple(dict.fromkeys(commits)))
