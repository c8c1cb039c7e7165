"""Reading the ledger, and checking its versions against the repository."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from relnotes.changes.base_branches import branches_for
from relnotes.changes.ranges import find_version
from relnotes.errors import InputError
from relnotes.features.known_issues.ledger_file import LEDGER, default_branch_has_ledger
from relnotes.features.known_issues.links import linked_issues
from relnotes.features.known_issues.releases import has_reached, is_far_ahead, is_next, is_release
from relnotes.features.known_issues.schema import Fix, Issue, read_ledger
from relnotes.features.known_issues.status import Remedy, Tracked
from relnotes.formats.phrases import first_few
from relnotes.formats.yaml import KeyPath, YamlDocument
from relnotes.history.baseline import near_tags, require_in_preparation
from relnotes.history.branches import Fit
from relnotes.model.versions import Tag, parse_tag
from relnotes.project.project import Project
from relnotes.storage.user_files import FOLDER


@dataclass(frozen=True, slots=True)
class VersionReader:
    project: Project
    drafting: Tag | None = None
    """The version in hand, which is known even if it has no tag."""

    def read(self, text: str, place: str | None = None) -> Tag:
        """A tag, or a version that could be in preparation. `place` says where a warning should point."""
        project = self.project
        if parse_tag(text.removeprefix("refs/tags/")) is None:
            latest = ", ".join(tag.name for tag in project.tags()[-3:])
            raise InputError(f"unknown version '{text}'", hint=f"Expected one such as {latest or 'v1.3.0'}.")
        version, tagged = find_version(project, text)
        if tagged or (self.drafting and is_release(self.drafting, version)):
            return version
        tags = project.tags(version.family)
        fits = branches_for(project, version).values()
        has_branch = any(fit >= Fit.LINE for fit in fits)
        hint = f"Near tags: {', '.join(near_tags(version, tags))}. If this clone lacks it, run `git fetch --tags`."
        try:
            require_in_preparation(version, tags, has_branch=has_branch)
        except InputError as error:
            raise InputError(f"unknown version '{text}': {error.message}", hint=hint) from None
        if is_far_ahead(version, tags) and not has_branch:
            raise InputError(f"unknown version '{text}': it is far above every tag", hint=hint)
        opens_branch = Fit.EXACT in fits or (has_branch and not any(version.release[2:]))
        if project.tags() and not opens_branch and not is_next(version, tags):
            message = f"unknown version '{text}': it is neither a tag nor the next after one"
            project.warn("unknown-version", f"{place}: {message}" if place else message)
        return version


def track(project: Project, document: YamlDocument, drafting: Tag | None = None) -> list[Tracked]:
    """The issues of a ledger. Any fault is raised with its line."""
    reader, spellings = VersionReader(project, drafting), project.families.spellings

    def read(text: str, path: KeyPath, since: Tag | None = None) -> Tag:
        try:
            version = reader.read(text, f"{document.file}:{document.line(path)}")
        except InputError as error:
            raise document.error(path, error.message, error.hint) from None
        if since and not (version.family in spellings(since.family) and has_reached(version, since)):
            raise document.error(
                path, f"{version.name} does not follow {since.name}, the first release affected"
            )
        return version

    def remedy(fix: Fix, path: KeyPath, since: Tag, remains: str | None = None) -> Remedy:
        versions = (read(text, (*path, "fixed_in", at), since) for at, text in enumerate(fix.fixed_in))
        return Remedy(tuple(dict.fromkeys(fix.fixed_by)), tuple(versions), remains)

    def tracked(issue: Issue, path: KeyPath) -> Tracked:
        since = read(issue.since, (*path, "since"))
        announced = read(issue.announced, (*path, "announced"), since) if issue.announced else since
        target = find_version(project, issue.target)[0] if issue.target and parse_tag(issue.target) else None
        partial = (
            remedy(fix, (*path, "partial_fixes", at), since, fix.remains)
            for at, fix in enumerate(issue.partial_fixes)
        )
        own_target = target if target and target.family in spellings(since.family) else None
        return Tracked(
            issue,
            since,
            announced,
            own_target,
            remedy(issue, path, since),
            tuple(partial),
            spellings(since.family),
        )

    return [tracked(issue, ("issues", at)) for at, issue in enumerate(read_ledger(document).issues)]


def load_issues(project: Project, drafting: Tag | None = None) -> list[Tracked]:
    """The project's ledger, with the fixes that only GitHub knows of."""
    issues = track(project, project.files.yaml(LEDGER), drafting)
    links = [() if each.fix.numbers else linked_issues(each.issue, project.remote) for each in issues]
    if not any(links):
        return issues

    closers = project.github.closing_pull_requests(sorted({number for linked in links for number in linked}))

    def with_closers(each: Tracked, linked: Sequence[int]) -> Tracked:
        if not linked or not all(closers.get(number) for number in linked):
            return each
        partial = {number for fix in each.partial_fixes for number in fix.numbers}
        numbers = dict.fromkeys(pr for number in linked for pr in closers[number] if pr not in partial)
        return replace(each, fix=replace(each.fix, numbers=tuple(numbers)))

    return list(map(with_closers, issues, links))


def issues_fixed_by(project: Project, number: int | None, closes: Collection[int] = ()) -> list[Issue]:
    """The ledger's issues that a pull request would fix, wholly or in part: by its number, or by what it closes."""

    def is_fixed(issue: Issue) -> bool:
        named = any(number in fix.fixed_by for fix in (issue, *issue.partial_fixes))
        return named or (
            not issue.fixed_by and any(n in closes for n in linked_issues(issue, project.remote))
        )

    return list(filter(is_fixed, read_ledger(project.files.yaml(LEDGER)).issues))


def warn_of_default_branch(project: Project, issues: Sequence[Tracked], version: Tag | None) -> None:
    """Say so if the default branch knows of issues that the files read lack, as a tag's checkout often does."""
    default, has_own = project.default_branch, project.files.find_yaml(LEDGER)
    if not default or not default_branch_has_ledger(project):
        return
    try:
        theirs = read_ledger(project.files_at(default.ref).yaml(LEDGER)).issues
    except InputError:
        theirs = None  # Its fault is reported when that file is the one in use.
    ours = {each.issue.id for each in issues}
    lacking = [issue for issue in theirs or () if issue.id not in ours]
    if has_own:
        lacking = [issue for issue in lacking if _may_affect(project, issue, version)]
        # On top of the default branch, an entry that is gone was removed on purpose.
        head = project.repository.find("HEAD") if lacking else None
        if not lacking or (head and project.log.ancestors_among([default.sha], head.sha)):
            return
    elif theirs == ():
        return
    named = f" ({first_few([issue.id for issue in lacking])})" if lacking else ""
    ref = default.short_ref
    project.warn(
        "ledger-on-default-branch",
        f"{ref} has known issues that {project.files.label} lacks{named}. To use them, add --config {ref}:{FOLDER}",
    )


def _may_affect(project: Project, issue: Issue, version: Tag | None) -> bool:
    if version is None or parse_tag(issue.since) is None:
        return True
    since = find_version(project, issue.since)[0]
    return version.family in project.families.spellings(since.family) and has_reached(version, since)
