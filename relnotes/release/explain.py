"""Where a pull request went in the notes, and why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from relnotes.changes.locate import release_holding
from relnotes.errors import InputError
from relnotes.features.api.records import ApiChange
from relnotes.forges.addresses import ANY_REQUEST_PATH
from relnotes.formats.phrases import first_few
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Change, Release
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA
from relnotes.project.project import PathLike, Project
from relnotes.release.draft import draft_version
from relnotes.render.page import section_of

_NAMED_FILES = 3
_NAME = re.compile(
    rf"(?P<sha>[0-9a-f]{{7,64}})|(?:[#!]|https?://\S+{ANY_REQUEST_PATH})?0*(?P<number>[1-9][0-9]{{0,9}})(?:/[a-z]*)?"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Placement:
    change: Change
    section: str | None
    """The heading that it is announced under; None if it is not announced."""
    api_changes: tuple[ApiChange, ...] = ()
    """What the code shows that it removed, changed or deprecated. The certain ones print on top."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    version: str
    previous: str | None
    placements: tuple[Placement, ...]
    """More than one for a batch of backports, or a change that landed twice."""
    warnings: tuple[Diagnostic, ...] = ()


def explain(
    number: int | str,
    version: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
    preset: str | None = None,
    package: str | None = None,
) -> Explanation:
    """Explain a pull request or a commit. With no version: in what is unreleased, else in its first release."""
    project = Project(repo, config=config, offline=offline, preset=preset, package=package)
    named = _NAME.fullmatch(str(number).strip().lower())
    if not named:
        raise InputError(f"{str(number)[:80]!r} is neither a pull request's number nor a commit's sha")
    name = named["sha"] or named["number"]
    drafted = draft_version(project, version, from_ref=from_ref, to_ref=to_ref, paths=paths)
    _refuse_if_outside(drafted, name)
    release = drafted.release
    is_open = version is None and from_ref is None and to_ref is None
    if not _find(release, name) and (holder := release_holding(project, name)) and holder != release.version:
        if not is_open:
            raise InputError(f"{_not_in(release, name)}; it first landed in {holder}")
        drafted = draft_version(project, holder, paths=paths)
        _refuse_if_outside(drafted, name)
        release = drafted.release
    changes = _find(release, name)
    if not changes:
        raise InputError(
            _not_in(release, name), hint="Name the release to look in: relnotes explain NUMBER VERSION."
        )
    placements = tuple(_placed(release, change) for change in changes)
    return Explanation(
        version=release.version, previous=release.previous, placements=placements, warnings=release.warnings
    )


def _placed(release: Release, change: Change) -> Placement:
    found = (a for a in release.api_changes if change.id in a.ids and a.kind != "added" and not a.internal)
    return Placement(change=change, section=section_of(release, change), api_changes=tuple(found))


def _find(release: Release, name: str) -> list[Change]:
    def is_named(change: Change) -> bool:
        if name in map(str, (change.number, change.original, *change.repeats)):
            return True
        return len(name) >= SHORT_SHA and any(sha.startswith(name) for sha in change.commits)

    return list(filter(is_named, release.changes))


def _refuse_if_outside(drafted: Draft, name: str) -> None:
    for trace in () if _find(drafted.release, name) else drafted.outside:
        is_sha = len(name) >= SHORT_SHA and any(commit.sha.startswith(name) for commit in trace.commits)
        if is_sha or name in map(str, trace.numbers):
            scope = drafted.range.package.name if drafted.range.package else ", ".join(drafted.paths)
            raise InputError(
                f"{_not_in(drafted.release, name)}: it landed then, and changes no file of {scope}",
                hint=f"It changes {first_few(trace.paths, _NAMED_FILES)}." if trace.paths else None,
            )


def _not_in(release: Release, name: str) -> str:
    since = f" (since {release.previous})" if release.previous else ""
    return f"{'#' if name.isdigit() else ''}{name} is not in {release.version}{since}"
