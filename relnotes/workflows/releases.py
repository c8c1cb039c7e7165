"""Releases as a changelog needs them: changes and a person's words, without pins, issues or contributors."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from relnotes.model.document import Release
from relnotes.model.history import ReleaseRange
from relnotes.sources.whole_history import whole_history
from relnotes.workflows.curation import apply_curation
from relnotes.workflows.curation_files import curation_for
from relnotes.workflows.draft import classify, describe_range
from relnotes.workflows.harvest import changes_between
from relnotes.workflows.project import Project
from relnotes.workflows.ranges import find_baseline, resolve_range

log = logging.getLogger(__name__)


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
    return _release(project, release_range, paths)


def all_releases(
    project: Project, *, prereleases: bool = False, paths: Sequence[str] = ()
) -> Iterator[Release]:
    """Every tagged release of the project's family, highest first, from one reading of the history."""
    project.repository.require_history()
    # Of two spellings of one version, the later in the list is the fuller.
    tags = list({tag.order: tag for tag in project.tags() if prereleases or not tag.is_prerelease}.values())
    points = project.repository.tag_points(tag.name for tag in tags)
    if not points:
        return
    default = [project.default_branch.sha] if project.default_branch else []
    plain_log = project.log
    with whole_history(
        project.repository, [*default, *(point.sha for point in points.values())]
    ) as project.log:
        try:
            for tag in reversed(tags):
                if head := points.get(tag.name):
                    start = find_baseline(project, tag, head)
                    yield _release(project, ReleaseRange(tag, True, head, start, None, tag.family), paths)
        finally:
            project.log = plain_log


def _release(project: Project, release_range: ReleaseRange, paths: Sequence[str]) -> Release:
    curation = curation_for(project, release_range)
    entries = changes_between(project, release_range.baseline, release_range.head, curation.corrections)
    drafted = apply_curation(project, classify(project, release_range, entries, paths), curation)
    return replace(drafted.release, warnings=project.take_warnings())
