"""Drafting a release: harvest, reconcile, classify, curate, and assemble the document."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from relnotes.formats.globs import tree_matcher
from relnotes.history.people import People
from relnotes.model.document import Release, Style
from relnotes.model.draft import Draft
from relnotes.model.history import Entry, ReleaseRange
from relnotes.workflows.contributors import as_author, new_contributors
from relnotes.workflows.curation import add_text, apply_rulings, apply_to_pins
from relnotes.workflows.curation_files import curation_for, warn_of_default_branch
from relnotes.workflows.harvest import changes_between
from relnotes.workflows.issues import add_known_issues
from relnotes.workflows.perf_notes import add_performance
from relnotes.workflows.pins import add_pins
from relnotes.workflows.project import PathLike, Project, as_many
from relnotes.workflows.ranges import resolve_range

log = logging.getLogger(__name__)


def draft(
    version: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
    preset: str | None = None,
) -> Release:
    """The release document for a tag, for a version not yet tagged, or with no version for what is unreleased."""
    project = Project(repo, config=config, offline=offline, preset=preset)
    return draft_version(project, version, from_ref=from_ref, to_ref=to_ref, paths=paths).release


def draft_version(
    project: Project,
    version: str | None,
    *,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
) -> Draft:
    release_range = resolve_range(project, version, from_ref=from_ref, to_ref=to_ref)
    log.info(describe_range(release_range))
    start, end = release_range.baseline, release_range.head
    if from_ref and start and start.sha != end.sha and project.log.ancestors_among([end.sha], start.sha):
        project.warn("empty-range", f"{start.name} already holds {end.name}; are --from and --to swapped?")
    return draft_range(project, release_range, as_many(paths))


def draft_range(project: Project, release_range: ReleaseRange, paths: Sequence[str] = ()) -> Draft:
    baseline = release_range.baseline
    # Finding that someone is new takes the whole history, so git starts on that first.
    with project.log.people(*([baseline.sha] if baseline else [])) as veterans:
        drafted = _compose(project, release_range, paths)
        pairs = zip(drafted.entries, drafted.release.changes, strict=True)
        shown = [entry for entry, change in pairs if change.status != "hidden"]
        newcomers = new_contributors(project, baseline, shown, veterans)
    release = replace(drafted.release, new_contributors=newcomers, warnings=project.take_warnings())
    return drafted._replace(release=release)


def _compose(project: Project, release_range: ReleaseRange, paths: Sequence[str]) -> Draft:
    curation = curation_for(project, release_range)
    warn_of_default_branch(project, release_range)
    entries = changes_between(project, release_range.baseline, release_range.head, curation.corrections)
    drafted = apply_rulings(project, classify(project, release_range, entries, paths), curation)
    for add in (add_pins, add_known_issues, add_performance):
        drafted = add(project, drafted)
    return add_text(project, apply_to_pins(project, drafted, curation), curation)


def classify(
    project: Project, release_range: ReleaseRange, entries: Sequence[Entry], paths: Sequence[str]
) -> Draft:
    entries = _within(project, entries, paths)
    head, baseline, remote = release_range.head, release_range.baseline, project.remote
    people = People((author for entry in entries for author in entry.authors), project.categories.bots)
    credit = cache(lambda authors: [as_author(person) for person in people.credit(authors)])
    changes = tuple([project.classifier.classify(entry, credit(entry.authors)) for entry in entries])
    release = Release(
        project=project.name,
        version=release_range.name,
        previous=baseline.name if baseline else None,
        kind=release_range.kind,
        base_branch=release_range.base_branch,
        tagged=release_range.tagged,
        commit=head.sha,
        date=_day(head.time),
        repository_url=remote.url if remote else None,
        compare_url=remote.compare_url(*_compared(project, release_range)) if remote else None,
        categories=project.classifier.categories,
        changes=changes,
        style=Style(
            shipped=project.settings.shipped,
            cite=project.settings.cite,
            small_release=project.categories.highlights.small_release,
        ),
    )
    return Draft(release_range, tuple(paths), tuple(entries), release)


def describe_range(release_range: ReleaseRange) -> str:
    name, head, baseline = release_range.name, release_range.head, release_range.baseline
    start = (
        f"the baseline is {baseline.name}"
        if baseline
        else "there is no earlier release, so all history is read"
    )
    if head.name == name:
        return f"{name}: {start}."
    untagged = " is not tagged yet, and" if release_range.version and not release_range.tagged else ""
    return f"{name}{untagged} ends at {head.name}; {start}."


def _within(project: Project, entries: Sequence[Entry], paths: Sequence[str]) -> Sequence[Entry]:
    if not paths:
        return entries
    matches = tree_matcher(tuple(paths))
    kept = [entry for entry in entries if any(map(matches, entry.paths))]
    if entries and not kept:
        project.warn(
            "no-path-match", f"no change touches {', '.join(paths)}; paths start at the repository's root"
        )
    return kept


def _compared(project: Project, release_range: ReleaseRange) -> tuple[str | None, str]:
    """The two ends, under names that the server knows too."""
    baseline, head = release_range.baseline, release_range.head
    start = None
    if baseline:
        start = baseline.name if baseline.name in project.repository.tag_names else baseline.sha
    if release_range.version and (head.name == release_range.name or not release_range.tagged):
        return start, release_range.name
    return start, head.sha


def _day(time: int) -> str | None:
    try:
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=time)).date().isoformat()
    except OverflowError:
        return None
