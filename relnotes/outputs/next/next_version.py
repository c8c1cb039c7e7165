"""Choosing the next version."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from relnotes.changes.calendar import is_calver
from relnotes.changes.ranges import describe_range, resolve_range
from relnotes.errors import InputError
from relnotes.features.curation.files import curation_for
from relnotes.formats.phrases import counted, joined
from relnotes.history.baseline import unreleased_candidates
from relnotes.history.branches import Fit, branch_release, release_branches
from relnotes.model.document import Release
from relnotes.model.history import ReleaseRange
from relnotes.model.versions import Tag
from relnotes.outputs.next import numbering
from relnotes.outputs.next.numbering import Numbers
from relnotes.outputs.next.reasons import bump_reasons
from relnotes.outputs.next.records import BUMPS, Bump, BumpReason, NextVersion
from relnotes.project.project import PathLike, Project, as_many
from relnotes.release.draft import apply_curation, gather_facts

log = logging.getLogger(__name__)

_FIRST_RELEASE = (0, 1, 0)


class _Target(NamedTuple):
    numbers: Numbers
    why: str


def next_version(
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
    package: str | None = None,
    pre: str | None = None,
    final: bool = False,
    api: bool = True,
) -> NextVersion:
    """The version that what is unreleased calls for.

    A run of pre-releases goes on until `final` ends it. `pre` starts one, or changes its label.
    """
    if pre is not None and final:
        raise InputError("--pre and --final ask for different versions", hint="Give one of them.")
    project = Project(repo, config=config, offline=offline, package=package)
    unreleased = resolve_range(project, "unreleased", to_ref=to_ref)
    log.info(describe_range(unreleased))
    return _Chooser(project, unreleased, as_many(paths), api).choose(pre, final)


class _Chooser:
    def __init__(self, project: Project, unreleased: ReleaseRange, paths: Sequence[str], api: bool) -> None:
        self._project, self._range, self._paths, self._api = project, unreleased, paths, api
        self._tags = project.tags(unreleased.family)
        self._shares_branches = project.is_main_line(unreleased.family)
        branch = unreleased.base_branch or ""
        is_ours = self._shares_branches or not branch_release(branch)
        self._named = (is_ours and branch_release(branch, unreleased.family)) or ()
        """The numbers in the name of the release branch, if this is one."""
        finals = unreleased_candidates(self._named[:2], self._tags)
        since = [tag for tag in finals if unreleased.baseline and tag.name == unreleased.baseline.name]
        # On another package's release branch, later releases of this one are not ours to follow.
        self._previous = next(iter(finals if is_ours else since), None)

    def choose(self, pre: str | None, final: bool) -> NextVersion:
        if is_calver(self._tags, self._project.repository.tag_points):
            raise InputError(
                f"cannot tell the next version: {self._tags[-1].name} follows the calendar (CalVer), not the changes",
                hint="Choose one, and give it to `relnotes draft`.",
            )
        release, reasons = self._read(self._range)
        target, candidate = self._target(reasons), self._last_candidate()
        if candidate and (not target or candidate.numbers[:3] >= target.numbers):
            target = _Target(candidate.numbers[:3], f"it follows {candidate.name}")
        if not target:
            return self._result(None, _why_nothing(release), reasons)
        tag = self._final_tag(target.numbers)
        if candidate and not final and pre in (None, numbering.label_of(candidate)):
            pre = numbering.label_of(candidate)
            point = self._project.repository.resolve(f"refs/tags/{candidate.name}")
            release, reasons = self._read(self._range._replace(baseline=point._replace(name=candidate.name)))
            if not reasons:
                return self._result(None, f"{_why_nothing(release)}; --final gives {tag.name}", reasons)
            if candidate.numbers[:3] != target.numbers:
                why = f"{target.why}. Like {candidate.name} it is a pre-release; --final gives {tag.name}"
                target = _Target(target.numbers, why)
        if pre is not None:
            tag = numbering.prerelease_tag(tag, pre, self._tags)
        if candidate and tag.order <= candidate.order:
            raise InputError(f"{tag.name} would sort below {candidate.name}", hint="Give a later label.")
        return self._result(tag, target.why, reasons)

    def _read(self, release_range: ReleaseRange) -> tuple[Release, tuple[BumpReason, ...]]:
        project, curation = self._project, curation_for(self._project, self._range)
        facts = gather_facts(project, release_range, curation.corrections, self._paths, api=self._api)
        release = apply_curation(project, facts, curation).release
        return release, bump_reasons(release, project.hosting.forge.sign)

    def _target(self, reasons: Sequence[BumpReason]) -> _Target | None:
        previous, branch = self._previous, self._range.base_branch
        first = (*self._named, 0, 0)[:3]
        if not reasons:
            return None
        if self._named and (not previous or first > previous.numbers[:3]):
            return _Target(first, f"{branch} is named for it")
        if not previous:
            return _Target(_FIRST_RELEASE, "it is the first release")
        bump, why = _asked(reasons, previous)
        if not self._named:
            return self._past_release_branches(_Target(numbering.bumped(previous.numbers, bump), why))
        most: Bump = "patch" if self._named[1:] else "minor"
        if BUMPS.index(bump) > BUMPS.index(most):
            bump, why = most, f"{branch} allows no more than a {most} release"
            if reasons[0].bump == "major":
                self._project.warn(f"breaking-in-{most}", f"{why}, but {reasons[0].message}")
        return _Target(numbering.bumped(previous.numbers, bump), why)

    def _past_release_branches(self, target: _Target) -> _Target:
        while owner := self._branch_owning(target.numbers):
            why = f"{self._final_tag(target.numbers).name} belongs to {owner}"
            target = _Target(numbering.bumped(target.numbers, "minor"), why)
        return target

    def _branch_owning(self, numbers: Numbers) -> str | None:
        """A version belongs to the branch that is named for it, unless that holds all that is here."""
        repository = self._project.repository
        names = (branch.name for branch in repository.branches)
        fits = release_branches(self._final_tag(numbers), names, shared=self._shares_branches)
        owners = [name for name, fit in fits.items() if fit >= Fit.LINE]
        return owners[0] if owners and not repository.branches_holding(self._range.head.sha, owners) else None

    def _final_tag(self, numbers: Numbers) -> Tag:
        return numbering.final_tag(numbers, self._range.family, self._tags)

    def _last_candidate(self) -> Tag | None:
        """The highest pre-release that this history has, unless a final release or a branch has taken it over."""
        previous, line = self._previous, self._named[:2]
        later = [
            tag
            for tag in numbering.countable(self._tags)
            if (not previous or tag.order > previous.order) and tag.release[: len(line)] == line
        ]
        points = self._project.repository.tag_points(tag.name for tag in later)
        reached = self._project.log.ancestors_among((p.sha for p in points.values()), self._range.head.sha)
        last = next((t for t in reversed(later) if t.name in points and points[t.name].sha in reached), None)
        is_taken = last and not self._named and self._branch_owning(last.numbers[:3])
        return None if is_taken else last

    def _result(self, tag: Tag | None, why: str, reasons: tuple[BumpReason, ...]) -> NextVersion:
        previous = self._previous
        return NextVersion(
            version=tag.name if tag else None,
            number=tag.version if tag else None,
            previous=previous.name if previous else None,
            bump=numbering.step_between(previous.numbers, tag.numbers) if tag and previous else None,
            explanation=why,
            reasons=reasons,
            warnings=self._project.take_warnings(),
        )


def _asked(reasons: Sequence[BumpReason], previous: Tag) -> tuple[Bump, str]:
    """Only a person takes a project to 1.0: with a changeset, a branch or a tag."""
    bump = reasons[0].bump
    is_chosen = any(reason.bump == "major" and reason.kind == "changeset" for reason in reasons)
    if bump == "major" and not previous.release[0] and not is_chosen:
        return "minor", "before 1.0, a breaking change makes a minor release"
    return bump, f"the changes since {previous.name} make a {bump} release"


def _why_nothing(release: Release) -> str:
    since = f" since {release.previous}" if release.previous else ""
    if not release.changes:
        return f"there is no change{since}"
    fates = {"reverted": "reverted", "shipped": "already shipped", "hidden": "hidden"}
    kinds = dict.fromkeys(fates.get(change.status, "docs or housekeeping") for change in release.changes)
    return f"no user would notice the {counted(len(release.changes), 'change')}{since} ({joined([*kinds])})"
