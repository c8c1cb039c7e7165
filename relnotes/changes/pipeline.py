"""The one way from a range to its changes, classified. Every command takes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from relnotes.changes.harvest import end_to_end, harvest, warn_of_missing_files
from relnotes.changes.packages import narrowed, scope_of
from relnotes.changes.pull_requests import add_pull_requests
from relnotes.changes.release_commits import release_lines
from relnotes.changes.siblings import as_seen_by_package, cut_to
from relnotes.formats.globs import tree_matcher
from relnotes.formats.phrases import day_of
from relnotes.history.audit import audit
from relnotes.history.people import People
from relnotes.history.reconcile import reconcile
from relnotes.model.document import Author, Release, Style
from relnotes.model.draft import Draft
from relnotes.model.history import Corrections, Harvest, Person, Point, ReleaseRange, Trace
from relnotes.project.project import Project


def classified_changes(
    project: Project,
    release_range: ReleaseRange,
    corrections: Corrections,
    paths: Sequence[str] = (),
    *,
    found: Harvest | None = None,
    audited: bool = True,
) -> Draft:
    """Harvest, reconcile and classify. A preview gives what it has `found`, with its own change added."""
    baseline, head = release_range.baseline, release_range.head
    found = found or _harvested(project, baseline, head)
    traces = _reconciled(project, found, baseline, corrections)
    drafted = _classify(project, release_range, traces, paths)
    return _with_audit(project, drafted, found) if audited else drafted


def _with_audit(project: Project, drafted: Draft, found: Harvest) -> Draft:
    release, between = drafted.release, end_to_end(project, found)
    in_scope = tree_matcher(scope) if (scope := scope_of(drafted)) else None
    items = audit(drafted.traces, release.changes, found, between, in_scope)
    return drafted._replace(release=replace(release, review=(*release.review, *items)))


def changes_between(
    project: Project, baseline: Point | None, head: Point, corrections: Corrections | None = None
) -> list[Trace]:
    """Every change that `head` reaches and `baseline` does not, with its fate, oldest first."""
    return _reconciled(project, _harvested(project, baseline, head), baseline, corrections or Corrections())


def _harvested(project: Project, baseline: Point | None, head: Point) -> Harvest:
    return add_pull_requests(project, harvest(project, baseline, head))


def _reconciled(
    project: Project, found: Harvest, baseline: Point | None, rulings: Corrections
) -> list[Trace]:
    name = baseline.name if baseline else ""
    # The cache's key needs no diffs, as a sha stands for its commit's. A preview's made-up commit is the exception.
    told = found._replace(contents=None, deltas={} if found.head else found.deltas)
    traces = project.results.of(
        "traces",
        lambda: (told, bool(found.deltas), project.categories, project.hosting, name, rulings),
        lambda: reconcile(found, project.spellings, name, rulings),
        size=len(found.baseline) + len(found.upstream),
    )
    warn_of_missing_files(project)
    if untitled := [
        f"#{trace.original}" for trace in traces if trace.title == f"Backport of #{trace.original}"
    ]:
        project.warn(
            "original-not-found",
            f"no commit in this clone landed {', '.join(untitled)}, so their backports have no titles. "
            "Fetch the default branch, or set default_branch",
        )
    return traces


def _classify(
    project: Project, release_range: ReleaseRange, traces: Sequence[Trace], paths: Sequence[str]
) -> Draft:
    everything = traces
    release_range, traces = narrowed(project, release_range, everything, paths)
    inside = {trace.landing.sha for trace in traces}
    outside = tuple([trace for trace in everything if trace.landing.sha not in inside])
    package = release_range.package
    own = [cut_to(package, trace) for trace in traces] if package else traces
    head, baseline, remote = release_range.head, release_range.baseline, project.remote
    people = People((author for trace in traces for author in trace.authors), project.categories.bots)
    credit = cache(lambda authors: [as_author(person) for person in people.credit(authors)])
    classify, lines = project.classifier.classify, release_lines(project, own)
    changes = project.results.of(
        "changes",
        lambda: (project.results.name_of(own), lines, project.categories, project.settings),
        lambda: tuple(
            [classify(trace, credit(trace.authors), lines.get(at)) for at, trace in enumerate(own)]
        ),
        size=len(own),
    )
    if package:
        changes = as_seen_by_package(project, release_range, traces, changes)
    release = Release(
        project=project.name,
        version=release_range.name,
        previous=_readable(project, baseline) if baseline else None,
        kind=release_range.kind,
        base_branch=release_range.base_branch,
        tagged=release_range.tagged,
        commit=head.sha,
        date=day_of(head.time),
        repository_url=remote.url if remote else None,
        forge=project.hosting.forge.name,
        compare_url=remote.site.comparison(*_compared(project, release_range)) if remote else None,
        categories=project.classifier.categories,
        changes=changes,
        style=Style(
            shipped=project.settings.shipped,
            cite=project.settings.cite,
            small_release=project.categories.highlights.small_release,
        ),
    )
    return Draft(release_range, tuple(paths), tuple(traces), release, outside=outside)


def _readable(project: Project, baseline: Point) -> str:
    """Readers know neither the editor's remotes nor `refs/`."""
    return project.repository.branch_named(baseline.name) or baseline.name.removeprefix("refs/tags/")


def _compared(project: Project, release_range: ReleaseRange) -> tuple[str | None, str]:
    """The two ends, under names that the server knows too."""
    baseline, head = release_range.baseline, release_range.head
    start = None
    if baseline:
        start = baseline.name if baseline.name in project.repository.tag_names else baseline.sha
    if release_range.version and (head.name == release_range.name or not release_range.tagged):
        return start, release_range.name
    return start, head.sha


@lru_cache(maxsize=8192)
def as_author(person: Person) -> Author:
    return Author(name=person.name, login=person.login)
