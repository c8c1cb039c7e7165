"""The pins of a release, for `draft` and the other workflows. The readers are imported only when needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from relnotes.errors import GitError
from relnotes.model.draft import Draft
from relnotes.model.history import Entry, Point
from relnotes.model.pins import Pin
from relnotes.pins.paths import format_of
from relnotes.sources.trees import diff_trees
from relnotes.workflows.project import Project


def add_pins(project: Project, drafted: Draft) -> Draft:
    baseline, head = drafted.range.baseline, drafted.range.head
    pins = _compare(project, baseline, head, drafted.paths, lambda: drafted.entries)
    return drafted._replace(release=replace(drafted.release, pins=pins))


def moved_pins(project: Project, old: Point, new: Point) -> tuple[Pin, ...]:
    """The pins that differ between two commits, declared ones first. They name no pull requests."""
    return tuple(pin for pin in _compare(project, old, new, (), tuple) if pin.changed)


def _compare(
    project: Project,
    old: Point | None,
    new: Point,
    paths: Sequence[str],
    entries: Callable[[], Sequence[Entry]],
) -> tuple[Pin, ...]:
    settings = project.settings
    try:
        diff = diff_trees(project.repository, [(old.sha, new.sha)])[0] if old else None
        changed = (diff.before | diff.after) if diff and settings.pin_discovery.enabled else {}
        has_manifest = any(file.is_submodule or format_of(path) for path, file in changed.items())
        if not (has_manifest or settings.pins or settings.requires):
            return ()
        from relnotes.workflows.pin_changes import compare_pins

        return compare_pins(project, old, new, diff=diff, paths=paths, entries=entries)
    except GitError as error:
        if not project.repository.is_partial:
            raise
        project.warn(
            "unreadable-manifest", f"pins are unknown, as this partial clone lacks files ({error.message})"
        )
        return ()
