"""The status of the ledger's issues: in one release, and over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from relnotes.changes.ranges import resolve_range
from relnotes.features.known_issues.ledger import load_issues, warn_of_default_branch
from relnotes.features.known_issues.records import IssueStatus, KnownIssue
from relnotes.features.known_issues.releases import ReleasePoint, Timeline, is_release
from relnotes.features.known_issues.status import IssueStates, Tracked
from relnotes.features.known_issues.tracing import issue_states, release_at, timeline_of
from relnotes.features.known_issues.wording import as_link, describe, sentence
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.history import ReleaseRange
from relnotes.project.project import PathLike, Project


@dataclass(frozen=True, slots=True, kw_only=True)
class IssueReport:
    version: str
    issues: tuple[KnownIssue, ...]
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class IssueRow:
    id: str
    title: str
    since: str
    statuses: dict[str, IssueStatus]
    """By release. Those whose notes say nothing of it are left out."""


@dataclass(frozen=True, slots=True, kw_only=True)
class IssueHistory:
    releases: tuple[str, ...]
    """Those that mention any issue, lowest first, then `Unreleased`."""
    issues: tuple[IssueRow, ...]
    warnings: tuple[Diagnostic, ...] = ()


def known_issues(
    version: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    package: str | None = None,
) -> IssueReport:
    """The known issues of a release, or of what is unreleased, as its notes have them."""
    project = Project(repo, config=config, offline=offline, package=package)
    release_range = resolve_range(project, version)
    issues = issues_in(project, release_range)
    return IssueReport(version=release_range.name, issues=issues, warnings=project.take_warnings())


def issue_history(
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    package: str | None = None,
) -> IssueHistory:
    """Every issue of the ledger, with its status in each release."""
    project = Project(repo, config=config, offline=offline, package=package)
    unreleased = resolve_range(project)
    issues = load_issues(project)
    warn_of_default_branch(project, issues, None)
    issues = [each for each in issues if not package or project.family in each.families]
    statuses: dict[str, dict[str, IssueStatus]] = {each.issue.id: {} for each in issues}
    columns: list[str] = []
    families = {project.family if project.family in each.families else min(each.families) for each in issues}
    for family in sorted(families, key=lambda name: (name == project.family, name)):
        own = [each for each in issues if family in each.families]
        timeline = timeline_of(project, family)
        releases = {
            release.version.name: release
            for release in _worth_a_column(timeline)
            if any(each.affects(release.version) for each in own)
        }
        if family == project.family:
            releases[unreleased.name] = _head(project, unreleased, own, timeline)
        baselines = {
            name: list(filter(None, [timeline.final_before(release)])) for name, release in releases.items()
        }
        asked = [*releases.values(), *(release for found in baselines.values() for release in found)]
        states = issue_states(project, own, asked, timeline, warn=True)
        for name, release in releases.items():
            found = {each.issue.id: states.status(each, release, baselines[name]) for each in own}
            for issue_id, status in found.items():
                statuses[issue_id] |= {name: status} if status else {}
            columns += [name] if any(found.values()) else []
    rows = tuple(
        IssueRow(
            id=each.issue.id, title=each.issue.title, since=each.since.name, statuses=statuses[each.issue.id]
        )
        for each in issues
    )
    return IssueHistory(releases=tuple(columns), issues=rows, warnings=project.take_warnings())


def issues_in(project: Project, release_range: ReleaseRange) -> tuple[KnownIssue, ...]:
    everything = load_issues(project, release_range.version)
    timeline = timeline_of(project, release_range.family)
    issues = [each for each in everything if release_range.family in each.families]
    head = _head(project, release_range, issues, timeline)
    warn_of_default_branch(project, everything, head.version)
    issues = [each for each in issues if each.affects(head.version)]
    baselines = _baselines(release_range, head, timeline)
    states = issue_states(project, issues, [*baselines, head], timeline)
    found = []
    for each in issues:
        if release_range.version and states.has_missed_target(each, head):
            project.warn(
                "issue-target-missed",
                f"the known issue '{each.issue.id}' was to be fixed in {each.issue.target}, "
                f"and {release_range.name} lacks the fix. Add the fix, or move its target",
            )
        if status := states.status(each, head, baselines):
            found.append(_as_known(project, each, status, states, head, baselines[:1]))
    return tuple(found)


def _head(
    project: Project, release_range: ReleaseRange, issues: Sequence[Tracked], timeline: Timeline
) -> ReleasePoint:
    if release_range.version:
        return ReleasePoint(release_range.version, release_range.head)
    return release_at(release_range.head, release_range.base_branch, issues, timeline, release_range.family)


def _baselines(release_range: ReleaseRange, head: ReleasePoint, timeline: Timeline) -> list[ReleasePoint]:
    """The release's own baseline. A candidate has its final's too, so that the two say the same."""
    start, final = release_range.baseline, timeline.final_before(head)
    if start is None:
        return []
    named = next((release for release in timeline.releases if release.version.name == start.name), None)
    own = named or ReleasePoint(final.version if final else head.version, start)
    return (
        [own, final]
        if final and final != own and own.version.is_prerelease and head.version.is_prerelease
        else [own]
    )


def _worth_a_column(timeline: Timeline) -> list[ReleasePoint]:
    """The finals, and the last candidate of each version that has no final yet."""
    following = [*timeline.releases[1:], None]
    return [
        release
        for release, after in zip(timeline.releases, following, strict=False)
        if not release.version.is_prerelease
        or after is None
        or after.version.numbers != release.version.numbers
    ]


def _as_known(
    project: Project,
    tracked: Tracked,
    status: IssueStatus,
    states: IssueStates,
    head: ReleasePoint,
    baselines: Sequence[ReleasePoint],
) -> KnownIssue:
    issue, announced, remote, is_open = tracked.issue, tracked.announced, project.remote, status != "fixed"
    held = tuple(number for number in tracked.fix.numbers if states.holds(number, head))
    remains = states.remains(tracked, head) if is_open else None
    # An issue that a candidate announced is in its final's notes, which outlast the candidate's.
    final = next((s.version for s in states.timeline.finals if is_release(s.version, announced)), None)
    origin = final if final and announced.is_prerelease and final.order <= head.version.order else announced
    has_page = remote and origin.name in project.repository.tag_names
    return KnownIssue(
        id=issue.id,
        title=issue.title,
        status=status,
        since=tracked.since.name,
        announced=origin.name,
        url=remote.site.release(origin.name) if remote and has_page else None,
        links=tuple(map(as_link, issue.links)),
        text=describe(issue, target_is_version=tracked.target is not None),
        in_full=status == "new" or (is_open and project.settings.known_issues.carried == "full"),
        target=issue.target,
        fixed_by=held,
        waiting_for=tuple(number for number in tracked.fix.numbers if is_open and number not in held),
        remains=remains and sentence(remains).rstrip(),
        reopened=is_open
        and any(tracked.affects(b.version) and states.has(tracked.fix, b) for b in baselines),
    )
