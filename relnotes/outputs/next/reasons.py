"""What each part of a release asks of its version."""

from collections.abc import Iterator
from typing import NamedTuple

from relnotes.features.api.records import ApiChange
from relnotes.features.author_notes.records import AuthorNote
from relnotes.features.review.patches import certain_breaks
from relnotes.formats.phrases import first_few
from relnotes.model.document import FLAGS, Change, Release
from relnotes.outputs.next.records import BUMPS, Bump, BumpReason, ReasonKind


class _Call(NamedTuple):
    bump: Bump
    kind: ReasonKind
    words: str


# The first that fits decides.
_CALLS = {
    "breaking": _Call("major", "breaking", "a breaking change"),
    "feature": _Call("minor", "feature", "a feature"),
    "deprecation": _Call("minor", "deprecation", "a deprecation"),
    "security": _Call("patch", "change", "a fix"),
    "fix": _Call("patch", "change", "a fix"),
}
# A dependency counts by its pin, which tells one that ships from one of CI.
_NO_RELEASE = ("docs", "infra", "deps")


def bump_reasons(release: Release, sign: str) -> tuple[BumpReason, ...]:
    """`sign` stands before a pull request's number."""
    reasons = [reason for change in release.changes for reason in _of_change(change, sign)]
    reasons += [_of_code(each, sign) for each in certain_breaks(release)]
    reasons += [reason for note in release.orphan_notes for reason in _of_orphan(note)]
    reasons += [
        BumpReason(
            bump="patch",
            kind="dependency",
            id=None,
            message=f"{pin.name} went from {pin.old or 'absent'} to {pin.new or 'absent'}",
        )
        for pin in release.pins
        if pin.changed and not pin.folded
    ]
    return tuple(sorted(reasons, key=lambda reason: -BUMPS.index(reason.bump)))


def _of_change(change: Change, sign: str) -> Iterator[BumpReason]:
    """A changeset's bump outranks the title's type, though not a mark of breaking."""
    if change.status in ("reverted", "shipped"):
        return
    number = change.original or change.number
    cited = f"{sign}{number}" if number else change.id
    asked = {note.bump for note in change.notes if note.bump}
    largest = next((bump for bump in reversed(BUMPS) if bump in asked), None)
    if largest:
        message = f"{cited} has a changeset that asks for a {largest} release: {change.title}"
        yield BumpReason(bump=largest, kind="changeset", id=change.id, message=message)
    if change.status == "listed" and (not asked or (change.breaking and largest != "major")):
        types = {change.category, *(flag for flag in FLAGS if getattr(change, flag))}
        if call := _called_for(types):
            message = f"{cited} is {call.words}: {change.title}"
            yield BumpReason(bump=call.bump, kind=call.kind, id=change.id, message=message)


def _of_orphan(note: AuthorNote) -> Iterator[BumpReason]:
    """A note with no change is printed too, so it is news."""
    for bump in BUMPS:
        if note.bump == bump:
            yield BumpReason(
                bump=bump, kind="changeset", id=None, message=f"{note.file} asks for a {bump} release"
            )
    if not note.bump and (call := _called_for({note.category or "other"})):
        yield BumpReason(
            bump=call.bump, kind=call.kind, id=None, message=f"{note.file} tells of {call.words}"
        )


def _of_code(found: ApiChange, sign: str) -> BumpReason:
    cited = [f"{sign}{number}" for number in found.numbers] or found.ids
    message = f"{found.label} is {found.kind}" + (f" by {first_few(cited)}" if cited else "")
    return BumpReason(bump="major", kind="api", id=next(iter(found.ids), None), message=message)


def _called_for(types: set[str]) -> _Call | None:
    """`types` are a category and its flags."""
    usual = None if types.issubset(_NO_RELEASE) else _Call("patch", "change", "a change")
    return next((call for name, call in _CALLS.items() if name in types), usual)
