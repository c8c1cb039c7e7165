"""Working out where a release ends, what it is compared with, and which branch it is on."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice

from relnotes.changes.base_branches import (
    base_branch,
    branches_in_use,
    warn_of_baseline_off_branch,
    warn_of_tag_off_branch,
)
from relnotes.changes.packages import package_at
from relnotes.errors import InputError
from relnotes.git.repository import Branch
from relnotes.history import baseline
from relnotes.history.branches import Fit, branch_line, branch_release
from relnotes.model.history import Point, ReleaseRange
from relnotes.model.versions import Tag, parse_tag
from relnotes.project.project import Project
from relnotes.project.release_files import stating_a_range

# Most baselines are among the first few candidates, and a family may have thousands of tags.
_FIRST_CANDIDATES = 20


def find_version(project: Project, text: str) -> tuple[Tag, bool]:
    """The tag that a user's version means, and whether it exists."""
    name = text.removeprefix("refs/tags/")
    wanted = parse_tag(name)
    if wanted is None:
        names = [tag.name for tag in project.tags()]
        near = get_close_matches(name, names) or names[-3:]
        raise InputError(
            f"{text!r} is not a version",
            hint=(f"Near tags: {', '.join(near)}. " if near else "")
            + (
                "For a range, use --from and --to."
                if ".." in name
                else "To end at a branch or a commit, use --to."
            ),
        )
    is_bare = not wanted.family and (project.package or name not in project.repository.tag_names)
    family = project.family if is_bare else wanted.family
    tags = project.tags(family)
    found = baseline.find_tag(wanted, tags)
    return (found, True) if found else (baseline.in_style_of(wanted, family, tags), False)


def resolve_ref(project: Project, ref: str) -> Point:
    """A tag, branch or commit. A version finds its tag with or without the `v`."""
    if point := project.repository.find(ref):
        return point
    if parse_tag(ref):
        tag, exists = find_version(project, ref)
        if exists:
            return _tag_point(project, tag)
    return project.repository.resolve(ref)


def branch_point(project: Project, branch: Branch) -> Point:
    return project.repository.resolve(branch.sha)._replace(name=branch.short_ref)


def resolve_range(
    project: Project, version: str | None = None, *, from_ref: str | None = None, to_ref: str | None = None
) -> ReleaseRange:
    project.repository.require_history()
    start, end = (None if ref is None else resolve_ref(project, ref) for ref in (from_ref, to_ref))
    if version is None and end and end.name in project.repository.tag_names and parse_tag(end.name):
        version = end.name
    if version is None or version.lower() == "unreleased":
        return _unreleased(project, *stated_ends(project, None, start, end))

    tag, tagged = find_version(project, version)
    start, end = stated_ends(project, tag, start, end)
    tags = project.tags(tag.family)
    branches = branches_in_use(project, tag)
    if not tagged and not end:
        baseline.require_in_preparation(tag, tags, has_branch=bool(branches))
    # One call to git for both ends.
    nearest = islice(baseline.baseline_candidates(tag, tags), _FIRST_CANDIDATES)
    project.repository.tag_points(each.name for each in (tag, *nearest))
    head = end or (_tag_point(project, tag) if tagged else _end_of_untagged(project, tag, branches))
    package = package_at(project, tag.family, head)
    if start is None:
        start = find_baseline(project, tag, head)
        if start and not tagged and not end:
            _warn_of_newer_release(project, tag, start, head)
        if start:
            warn_of_baseline_off_branch(project, tag, start, head)
        elif not package:
            _warn_of_new_family(project, tag)
    base = base_branch(project, head, branches)
    if tagged and not end:
        warn_of_tag_off_branch(project, tag, head, branches, base)
    return ReleaseRange(tag, tagged, head, start, base, tag.family, package)


def stated_ends(
    project: Project, version: Tag | None, start: Point | None = None, end: Point | None = None
) -> tuple[Point | None, Point | None]:
    """The two ends that were given, and for one that was not, what the release's curation file says."""
    document = stating_a_range(project.files, version, project.package)
    if document is None or not isinstance(document.data, dict):
        return start, end

    def stated(key: str) -> Point | None:
        ref = document.data.get(key)
        if ref is not None and not isinstance(ref, str):
            raise document.error((key,), f"{key}: expected a tag, a branch or a commit")
        try:
            return resolve_ref(project, ref.strip()) if ref else None
        except InputError as error:
            raise document.error((key,), f"{key}: {error.message}", error.hint) from None

    return start or stated("from"), end or stated("to")


def _unreleased(project: Project, start: Point | None, end: Point | None) -> ReleaseRange:
    repository = project.repository
    head = end or repository.resolve("HEAD")
    branch = repository.current_branch if head.name == "HEAD" else repository.branch_named(head.name)
    if branch is None and head.name == "HEAD":
        # CI checks a branch out detached.
        tips = {tip.name for tip in repository.branches if tip.sha == head.sha}
        on_default = project.default_branch and project.default_branch.name in tips
        branch = (
            None if on_default else max((n for n in tips if branch_release(n, project.family)), default=None)
        )
    if start is None:
        start = _latest_release(project, branch, head)
        if repository.tag_names and not project.tags() and not project.package:
            project.warn(
                "no-version-tags",
                f"no tag reads as a version of two or more numbers, as {repository.tag_names[-1]} does not, "
                "so all history is read. Name the baseline with --from, or set tag_prefix",
            )
    base, package = branch or base_branch(project, head, {}), package_at(project, None, head)
    return ReleaseRange(None, False, head, start, base, project.family, package)


def _latest_release(project: Project, branch: str | None, head: Point) -> Point | None:
    if branch_release(branch or "") and not project.is_main_line(project.family):
        # The numbers in the branch's name are not this package's.
        return _first_before(project, iter(baseline.unreleased_candidates((), project.tags())), head)
    candidates = baseline.unreleased_candidates(branch_line(branch, project.family), project.tags())
    return _tag_point(project, candidates[0]) if candidates else None


def _tag_point(project: Project, tag: Tag) -> Point:
    point = project.repository.tag_points([tag.name]).get(tag.name)
    if point is None:
        raise InputError(f"the tag {tag.name} does not point to a commit")
    return point


def _end_of_untagged(project: Project, tag: Tag, branches: dict[str, Fit]) -> Point:
    repository = project.repository
    for name, fit in branches.items():
        tip = repository.branch_tip(name)
        if tip and (fit >= Fit.LINE or _is_current(project, tag, tip.sha)):
            return branch_point(project, tip)
    head = repository.resolve("HEAD")
    later = [other for other in project.tags(tag.family) if other.line > tag.line and not other.is_prerelease]
    if later and project.log.ancestors_among([_tag_point(project, later[0]).sha], head.sha):
        project.warn(
            "no-release-branch",
            f"no release branch is named for {tag.name}, so it ends at HEAD, which already holds "
            f"{later[0].name}. Name its end with --to",
        )
    return head


def _is_current(project: Project, version: Tag, tip: str) -> bool:
    """Whether a branch that is named only roughly for a version holds the release before it."""
    lower = baseline.baseline_candidates(version, project.tags(version.family))
    previous = next((tag for tag in lower if not tag.is_prerelease), None)
    return not previous or bool(project.log.ancestors_among([_tag_point(project, previous).sha], tip))


def find_baseline(project: Project, version: Tag, head: Point) -> Point | None:
    """The highest lower tag. Builds of one version from one commit, such as `+cpu`, are one release."""
    candidates = baseline.baseline_candidates(version, project.tags(version.family))
    return _first_before(
        project,
        (
            tag
            for tag in candidates
            if tag.without_build != version.without_build or _tag_point(project, tag).sha != head.sha
        ),
        head,
    )


def _first_before(project: Project, candidates: Iterator[Tag], head: Point) -> Point | None:
    """Passes over what was cut after `head` on another line, so that old notes never change."""
    for batch in (islice(candidates, _FIRST_CANDIDATES), candidates):
        points = list(project.repository.tag_points(tag.name for tag in batch).values())
        earlier = next((point for point in points if point.time <= head.time), None)
        later = points[: points.index(earlier)] if earlier else points
        reached = project.log.ancestors_among((point.sha for point in later), head.sha)
        if found := next((point for point in later if point.sha in reached), earlier):
            return found
    return None


def _warn_of_newer_release(project: Project, tag: Tag, start: Point, head: Point) -> None:
    """The commit that prepares a release would change its baseline, after its changelog was written."""
    nearest = next(baseline.baseline_candidates(tag, project.tags(tag.family)))
    if nearest.name != start.name and _tag_point(project, nearest).time > head.time:
        project.warn(
            "newer-release",
            f"{nearest.name} is newer than {head.name}, so its changes may be announced again. Any new commit "
            f"makes it the baseline: commit first, or add --from {nearest.name}",
        )


def _warn_of_new_family(project: Project, tag: Tag) -> None:
    """A first release, by its prefix, may be a typing error or a project's new name."""
    family, others = tag.family, project.tags(project.main_family)
    if others and not project.tags(family):
        project.warn(
            "new-tag-family",
            f"no tag starts with '{family}', so {tag.name} is drafted as a first release; "
            f"the latest other tag is {others[-1].name}",
        )
    elif earlier := project.families.before(tag):
        project.warn(
            "new-tag-family",
            f"no earlier release starts with '{family}', so {tag.name} is drafted as a first release. "
            f"If it follows {earlier.name}, add --from {earlier.name}",
        )


def describe_range(release_range: ReleaseRange) -> str:
    name, head, baseline = release_range.name, release_range.head, release_range.baseline
    start = (
        f"the baseline is {baseline.name}"
        if baseline
        else "there is no earlier release, so all history is read"
    )
    if package := release_range.package:
        start = f"the package is {package.name}, in {package.folder or 'the root'}; {start}"
    if head.name == name:
        return f"{name}: {start}."
    untagged = " is not tagged yet, and" if release_range.version and not release_range.tagged else ""
    return f"{name}{untagged} ends at {head.name}; {start}."
