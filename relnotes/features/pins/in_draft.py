"""The pins of a release, for `draft` and the other commands. The readers are imported only when needed."""

from collections.abc import Sequence
from dataclasses import replace

from relnotes.changes.packages import scope_of
from relnotes.errors import GitError
from relnotes.features.curation.layers import Curation
from relnotes.features.pins.paths import format_of
from relnotes.features.pins.records import Pin
from relnotes.git.trees import diff_commits
from relnotes.history.baseline import find_tag
from relnotes.model.draft import Draft
from relnotes.model.history import Point, Trace
from relnotes.model.versions import Tag
from relnotes.project.project import Project


def add_pins(project: Project, drafted: Draft) -> Draft:
    baseline, head = drafted.range.baseline, drafted.range.head
    pins = _compare(project, baseline, head, scope_of(drafted), drafted.traces)
    return drafted._replace(release=replace(drafted.release, pins=pins))


def moved_pins(project: Project, old: Point, new: Point) -> tuple[Pin, ...]:
    """The pins that differ between two commits, declared ones first. They name no pull requests."""
    return tuple(pin for pin in _compare(project, old, new, (), ()) if pin.changed)


def _compare(
    project: Project,
    old: Point | None,
    new: Point,
    paths: Sequence[str],
    traces: Sequence[Trace],
) -> tuple[Pin, ...]:
    settings = project.settings
    try:
        diff = diff_commits(project.repository, old.sha, new.sha) if old else None
        changed = (diff.before | diff.after) if diff and settings.pin_discovery.enabled else {}
        has_manifest = any(file.is_submodule or format_of(path) for path, file in changed.items())
        if not (has_manifest or settings.pins or settings.requires):
            return ()

        def compare() -> tuple[Pin, ...]:
            from relnotes.features.pins.compare import compare_pins

            return compare_pins(project, old, new, diff=diff, paths=paths, traces=lambda: traces)

        def inputs() -> object:
            # A value that the settings state is HEAD's.
            head = project.repository.find("HEAD") if any(pin.value for pin in settings.pins) else None
            return old, new, paths, project.results.name_of(traces), settings, project.remote, head

        return project.results.of("pins", inputs, compare, size=len(traces))
    except GitError as error:
        if not project.repository.is_partial:
            raise
        project.warn(
            "unreadable-manifest", f"pins are unknown, as this partial clone lacks files ({error.message})"
        )
        return ()


def apply_pin_rulings(project: Project, drafted: Draft, curation: Curation) -> Draft:
    if not curation.layers:
        return drafted
    from relnotes.features.pins.rulings import rule_pins

    def moved_since(pin: Pin, candidate: Tag) -> bool:
        tag = find_tag(candidate, project.tags(candidate.family))
        point = tag and project.repository.tag_points([tag.name]).get(tag.name)
        if not point:
            return True
        later = project.log.between(drafted.range.head.sha, point.sha)
        movers = (c.commits for c in drafted.release.changes if (c.original or c.number) in pin.numbers)
        return any(sha in later for commits in (pin.commits, *movers) for sha in commits)

    pins, warnings = rule_pins(drafted.release, curation.layers, moved_since, is_whole=not drafted.paths)
    project.warn_all(warnings)
    return drafted._replace(release=replace(drafted.release, pins=pins))
