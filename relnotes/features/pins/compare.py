"""The pins that moved between two commits."""

from collections.abc import Callable, Sequence

from relnotes.features.pins.checks import find_problems, rules_name_found_pins
from relnotes.features.pins.declared import Resolved, claimed_by, declared_rows, resolve
from relnotes.features.pins.files import PinReader
from relnotes.features.pins.found import found_moves
from relnotes.features.pins.occurrences import Occurrence
from relnotes.features.pins.pull_requests import with_credit
from relnotes.features.pins.records import Pin
from relnotes.features.pins.rows import Row, arrange, merge_moves
from relnotes.git.trees import TreeDiff, diff_trees
from relnotes.model.history import Point, Trace
from relnotes.project.project import Project


def compare_pins(
    project: Project,
    old: Point | None,
    new: Point,
    *,
    diff: TreeDiff | None = None,
    paths: Sequence[str] = (),
    traces: Callable[[], Sequence[Trace]] = tuple,
) -> tuple[Pin, ...]:
    """Every declared pin, then the found pins that changed. What `pins check` would say is warned of.

    `traces` gives the changes to credit, and is called only if a pin moved.
    """
    reader, settings = PinReader(project, paths), project.settings
    diff = diff or (diff_trees(project.repository, [(old.sha, new.sha)])[0] if old else TreeDiff({}, {}))
    moves, before, after = found_moves(reader, diff, old, new) if old else ([], [], [])
    found = merge_moves(moves)
    rows: list[Row] = []
    if settings.pins or settings.requires:
        *past, present = reader.snapshots(
            [old, new] if old else [new], manifests=rules_name_found_pins(settings)
        )
        now = resolve(settings.pins, present)
        for problem in find_problems(present, now):
            project.warn(problem.code, problem.message)
        then = resolve(settings.pins, past[0]) if past else [None] * len(now)
        claimed: set[Occurrence] = set()
        for was, resolved in zip(then, now, strict=True):
            places = [reading.location for reading in resolved.readings]
            if not places or not reader.discovery.covers_any(places):
                continue
            own = claimed_by(resolved, present, after)
            if was and _is_unknown(was, own, before):
                if was.problem:
                    project.warn(was.problem.code, f"at {past[0].ref}, {was.problem.message}")
                rows += declared_rows(None, resolved)
            else:
                rows += declared_rows(was, resolved)
                claimed |= own | (claimed_by(was, past[0], before) if was else set())
        found = [row for row in found if claimed.isdisjoint(row.occurrences)]
    rows += arrange(found, settings.pin_discovery.max_rows)
    return with_credit(reader, rows, diff, traces)


def _is_unknown(was: Resolved, own: set[Occurrence], before: Sequence[Occurrence]) -> bool:
    """A pin that no source finds is new, unless it was plainly somewhere that the sources do not name."""
    if was.is_absent:
        return not {occurrence.key for occurrence in own}.isdisjoint(s.key for s in before if s.version)
    return was.problem is not None
