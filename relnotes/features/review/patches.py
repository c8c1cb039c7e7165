"""A patch promises to break nothing."""

from collections import defaultdict
from dataclasses import replace

from relnotes.changes.calendar import is_calver
from relnotes.features.api.records import ApiChange
from relnotes.features.review.codes import BREAKING_IN_PATCH
from relnotes.formats.phrases import first_few
from relnotes.history.branches import branch_line
from relnotes.model.document import Release, ReviewItem
from relnotes.model.draft import Draft
from relnotes.model.history import ReleaseRange
from relnotes.model.versions import parse_tag

_NAMES_IN_AN_ITEM = 4


def certain_breaks(release: Release) -> list[ApiChange]:
    """What the code shows to be removed or changed, less what only hidden changes did."""
    hidden = {change.id for change in release.changes if change.status == "hidden"}
    return [
        each
        for each in release.api_changes
        if each.certain and each.kind in ("removed", "changed")
        if not (each.ids and hidden.issuperset(each.ids))
    ]


def review_patch(drafted: Draft) -> Draft:
    release = drafted.release
    if not _is_a_patch(drafted.range):
        return drafted
    said: dict[str | None, list[str]] = defaultdict(list)
    for each in certain_breaks(release):
        said[next(iter(each.ids), None)].append(f"`{each.label}` is {each.kind}")
    reasons = {name: first_few(found, _NAMES_IN_AN_ITEM) for name, found in said.items()}
    reasons |= {
        c.id: "this is a breaking change" for c in release.changes if c.breaking and c.status == "listed"
    }
    items = (
        ReviewItem(
            id=name,
            code=BREAKING_IN_PATCH,
            message=f"The release is a patch on {release.previous}, but {reason}.",
            subject=None if name else "names",
        )
        for name, reason in reasons.items()
    )
    return drafted._replace(release=replace(release, review=(*release.review, *items)))


def _is_a_patch(release_range: ReleaseRange) -> bool:
    """Its candidates count, and so does what is unreleased on its branch. 0.0.x and CalVer promise nothing."""
    version, baseline = release_range.version, release_range.baseline
    previous = baseline and parse_tag(baseline.name)
    line = version.line if version else branch_line(release_range.base_branch, release_range.family)
    if not baseline or not previous or previous.line != line or not any(line):
        return False
    if is_calver([previous], lambda _: {previous.name: baseline}):
        return False
    return any(version.numbers[2:]) or version.kind == "post" if version else not previous.is_prerelease
