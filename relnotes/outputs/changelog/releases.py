"""Releases as a changelog needs them: changes and a person's words, without pins, issues or contributors."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from relnotes.changes.packages import package_at
from relnotes.changes.ranges import describe_range, find_baseline, resolve_range, stated_ends
from relnotes.errors import InputError
from relnotes.features.curation.apply import add_persons_text, curated_changes
from relnotes.features.curation.files import curation_for, warn_of_default_branch
from relnotes.features.curation.strays import warn_of_strays
from relnotes.formats.phrases import day_of
from relnotes.git.whole_history import WholeHistory
from relnotes.model.document import Release
from relnotes.model.history import ReleaseRange
from relnotes.model.versions import Tag, family_of
from relnotes.outputs.changelog.parallel import map_in_processes
from relnotes.project.project import Project

log = logging.getLogger(__name__)

T = TypeVar("T")
_COMMITS_PER_PROCESS = 1000
_COMMITS_IN_MEMORY = 100_000


def changelog_release(
    project: Project,
    version: str | None,
    *,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
) -> Release:
    release_range = resolve_range(project, version, from_ref=from_ref, to_ref=to_ref)
    log.info(describe_range(release_range))
    if not release_range.version:
        return _release(project, release_range, paths, None)
    if release_range.tagged:
        name = release_range.version.name
        return _release(project, release_range, paths, project.repository.tag_times([name]).get(name))
    return _release(project, release_range, paths, _now(project))


def map_releases(
    project: Project, keep: Callable[[Release], T], *, prereleases: bool = False, paths: Sequence[str] = ()
) -> list[T]:
    """What `keep` makes of every tagged release, highest first, from one reading of the history.

    `keep` may run in another process, so it must change nothing.
    """
    project.repository.require_history()
    # Of two spellings of one version, the later in the list is the fuller.
    tags = list({tag.order: tag for tag in project.tags() if prereleases or not tag.is_prerelease}.values())
    points = project.repository.tag_points(tag.name for tag in tags)
    if not points:
        return []
    times = project.repository.tag_times(list(points))
    stated = {tag.name: stated_ends(project, tag) for tag in tags}
    packages = {name: package_at(project, family_of(name), point) for name, point in points.items()}

    def read(tag: Tag) -> T:
        start, end = stated[tag.name]
        head = end or points[tag.name]
        baseline = start or find_baseline(project, tag, head)
        release_range = ReleaseRange(tag, True, head, baseline, None, tag.family, packages[tag.name])
        return keep(_release(project, release_range, paths, times.get(tag.name)))

    default = [project.default_branch.sha] if project.default_branch else []
    tips = [*default, *(point.sha for point in points.values())]
    tips += [point.sha for ends in stated.values() for point in ends if point]
    highest, *rest = (tag for tag in reversed(tags) if tag.name in points)
    plain_log = project.log
    try:
        with WholeHistory.reading(project.repository, tips) as history:
            project.log = history
            # The first compiles the rules and templates for all.
            first = read(highest)
        # Requests to GitHub must go one at a time.
        most = 1 if project.github.is_usable else _processes_for(len(history))
        return [first, *map_in_processes(read, rest, most=most)]
    finally:
        project.log = plain_log


def _processes_for(commits: int) -> int:
    """A short history does not repay them, and each ends up with its own copy of much of a long one."""
    return min(commits // _COMMITS_PER_PROCESS, max(_COMMITS_IN_MEMORY // commits, 2))


def _release(
    project: Project, release_range: ReleaseRange, paths: Sequence[str], when: int | None
) -> Release:
    """With no time `when` it was released, it has its last commit's."""
    warn_of_default_branch(project, release_range)
    curation = curation_for(project, release_range)
    drafted = add_persons_text(project, curated_changes(project, release_range, curation, paths), curation)
    if project.files.names:
        warn_of_strays(project, drafted)
    date = drafted.release.date if when is None else day_of(when)
    return replace(drafted.release, date=date, warnings=project.take_warnings())


def _now(project: Project) -> int:
    given = project.environment.get("SOURCE_DATE_EPOCH", "").strip()
    if given and not given.isdecimal():
        raise InputError(f"SOURCE_DATE_EPOCH is '{given}', which is no number of seconds")
    return int(given or time.time())
