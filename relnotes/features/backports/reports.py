"""The state of backports: what a release branch lacks, and which releases have a fix."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from relnotes.changes.fixes import trace_fixes
from relnotes.changes.packages import package_at, package_of_branch
from relnotes.changes.pipeline import classified_changes
from relnotes.changes.ranges import branch_point, resolve_ref
from relnotes.errors import InputError
from relnotes.features.curation.files import match_rulings
from relnotes.features.known_issues.ledger import load_issues, warn_of_default_branch
from relnotes.features.known_issues.tracing import issue_states, release_at, timeline_of
from relnotes.formats.fields import Number
from relnotes.history.branches import branch_line, branch_release
from relnotes.history.references import split_number
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Change
from relnotes.model.history import Point, ReleaseRange
from relnotes.project.project import PathLike, Project

_LINE = re.compile(r"v?[0-9]+\.[0-9]+(?:\.x)?")


@dataclass(frozen=True, slots=True, kw_only=True)
class UnportedChange(Change):
    known_issues: tuple[str, ...] = ()
    """The ids of the issues, open where it is lacking, that it fixes or helps to fix."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BackportReport:
    branch: str
    default_branch: str
    missing: tuple[UnportedChange, ...]
    """Fixes that the branch lacks: those for a known issue first, then oldest first."""
    branch_only: tuple[UnportedChange, ...]
    """Fixes that the default branch lacks, in the same order."""
    reverted_on_default: tuple[UnportedChange, ...]
    """The default branch's reverts that the branch lacks."""
    reverted_on_branch: tuple[UnportedChange, ...]
    """The branch's reverts that the default branch lacks."""
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PullRequestReach:
    number: int
    title: str
    releases: tuple[str, ...]
    """The tags in which it is in force, lowest first."""
    branches: tuple[str, ...]
    """Likewise the release branches, then the default branch."""
    via: dict[str, str]
    """For each of those, the pull request or commit that brought it, where a number or marker says."""
    reverted: dict[str, str]
    """The tags and branches where it landed and was undone, with the reason."""
    warnings: tuple[Diagnostic, ...] = ()


def backports(
    branch: str | None = None,
    *,
    all_changes: bool = False,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    preset: str | None = None,
    package: str | None = None,
) -> BackportReport:
    """Compare a release branch with the default branch. By default the one checked out, else the highest."""
    project = Project(repo, config=config, offline=offline, preset=preset, package=package)
    project.repository.require_history()
    default = project.default_branch
    if default is None:
        raise InputError("this clone has no default branch", hint="Fetch it, or set default_branch.")
    name = _branch_of_line(project, branch) if branch else _usual_branch(project)
    bare = _without_remote(project, name)
    project.package = project.package or package_of_branch(project, bare)
    if bare == default.name:
        raise InputError(
            f"{name} is the default branch, so there is nothing to compare it with",
            hint="Name a release branch. If this is one, fetch the default branch or set default_branch.",
        )
    tip = project.repository.branch_tip(name)
    ours, theirs = (
        branch_point(project, tip) if tip else resolve_ref(project, name),
        branch_point(project, default),
    )
    lacking = _unported(project, theirs, ours, bare)
    extra = _unported(project, ours, theirs, default.name)

    def is_fix(change: UnportedChange) -> bool:
        if all_changes:
            return bool(change.known_issues) or change.security or change.category != "revert"
        is_wanted = change.category == "fix" or change.security
        return bool(change.known_issues) or (is_wanted and change.status == "listed")

    def fixes(changes: Sequence[UnportedChange]) -> tuple[UnportedChange, ...]:
        return tuple(sorted(filter(is_fix, changes), key=lambda change: not change.known_issues))

    def reverts(changes: Sequence[UnportedChange]) -> tuple[UnportedChange, ...]:
        return tuple(change for change in changes if change.category == "revert" and not is_fix(change))

    return BackportReport(
        branch=ours.name,
        default_branch=theirs.name,
        missing=fixes(lacking),
        branch_only=fixes(extra),
        reverted_on_default=reverts(lacking),
        reverted_on_branch=reverts(extra),
        warnings=project.take_warnings(),
    )


def releases_with(
    number: int | str,
    branch: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    package: str | None = None,
) -> PullRequestReach:
    """The releases and branches that have a pull request or its backport. `branch` keeps to its line."""
    from pydantic import TypeAdapter, ValidationError

    try:
        wanted = TypeAdapter(Number).validate_python(number)
    except ValidationError:
        raise InputError(f"{number!r} is not a pull request's number") from None
    project = Project(repo, config=config, offline=offline, package=package)
    project.repository.require_history()
    releases = timeline_of(project, project.family).releases
    if branch is None:
        default = project.default_branch
        tips = _branch_tips(project, [*_release_branches(project), *([default.name] if default else [])])
    else:
        branch = _branch_of_line(project, branch)
        bare = _without_remote(project, branch)
        tips = _branch_tips(project, [branch]) or {branch: resolve_ref(project, branch).sha}
        if line := branch_line(bare, project.family):
            releases = [release for release in releases if release.version.release[: len(line)] == line]
        else:
            reached = project.log.ancestors_among((release.point.sha for release in releases), tips[branch])
            releases = [release for release in releases if release.point.sha in reached]
    tags = {release.version.name: release.point.sha for release in releases}
    shas = [*tags.values(), *tips.values()]
    reach = trace_fixes(project, [wanted], shas, match_rulings(project)).get(wanted)
    if reach is None:
        raise InputError(
            f"no commit of a release, a release branch or the default branch landed #{wanted}",
            hint="Check that it is a merged pull request, and run `git fetch --tags`.",
        )
    found = {name: reach.at[sha] for name, sha in (tags | tips).items()}
    title = project.spellings.unwrap(reach.landing.title)[0] or reach.landing.title
    return PullRequestReach(
        number=wanted,
        title=split_number(title, None)[0],
        releases=tuple(name for name, sha in tags.items() if reach.at[sha].held),
        branches=tuple(name for name, sha in tips.items() if reach.at[sha].held),
        via={name: presence.via for name, presence in found.items() if presence.via},
        reverted={name: presence.undone for name, presence in found.items() if presence.undone},
        warnings=project.take_warnings(),
    )


def _unported(project: Project, source: Point, target: Point, target_branch: str) -> list[UnportedChange]:
    """The changes in force at `source` that `target` lacks, oldest first."""
    span = ReleaseRange(None, False, source, target, None, project.family, package_at(project, None, source))
    drafted = classified_changes(project, span, match_rulings(project), audited=False)
    awaited = _awaited(project, target, target_branch)
    return [
        UnportedChange(
            **{field.name: getattr(change, field.name) for field in fields(change)},
            known_issues=tuple(name for name, numbers in awaited.items() if numbers & trace.numbers_ever),
        )
        for trace, change in zip(drafted.traces, drafted.release.changes, strict=True)
        if trace.status == "listed" and not (trace.landing.only_merges or trace.predates)
    ]


def _awaited(project: Project, point: Point, branch: str) -> Mapping[str, set[int]]:
    """For each issue that is open on a branch, the pull requests that would help."""
    everything = load_issues(project)
    issues = [each for each in everything if project.family in each.families]
    timeline = timeline_of(project, project.family)
    tagged = next((release for release in timeline.releases if release.version.name == point.name), None)
    release = tagged or release_at(point, branch, issues, timeline, project.family)
    warn_of_default_branch(project, everything, None)
    states = issue_states(
        project, [each for each in issues if each.affects(release.version)], [release], timeline
    )
    return {each.issue.id: each.numbers for each in issues if states.is_open(each, release)}


def _release_branches(project: Project) -> list[str]:
    """Lowest first."""
    names = {branch.name for branch in project.repository.branches}
    is_shared = project.is_main_line(project.family)
    lines = {
        name: branch_release(name, project.family) for name in names if is_shared or not branch_release(name)
    }
    return [name for _, name in sorted((line, name) for name, line in lines.items() if line)]


def _usual_branch(project: Project) -> str:
    names, current = _release_branches(project), project.repository.current_branch
    if not names:
        raise InputError("no branch is named like a release branch", hint="Name the branch to compare.")
    return current if current and current in names else names[-1]


def _branch_of_line(project: Project, name: str) -> str:
    """`1.3` is that line's branch sooner than the tag v1.3.0. A ref of exactly that name stays itself."""
    repository = project.repository
    if not _LINE.fullmatch(name) or repository.branch_tip(name) or name in repository.tag_names:
        return name
    line, names = branch_release(name), _release_branches(project)
    own = [each for each in names if branch_line(each, project.family) == line]
    return own[-1] if own else name


def _without_remote(project: Project, ref: str) -> str:
    return project.repository.branch_named(ref) or ref


def _branch_tips(project: Project, names: Sequence[str]) -> dict[str, str]:
    return {tip.name: tip.sha for tip in map(project.repository.branch_tip, names) if tip}
