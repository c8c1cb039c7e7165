"""Versions that the notes give a dependency, and that it has at neither end of the range."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from relnotes.changes.packages import scope_of
from relnotes.features.curation.layers import Curation
from relnotes.features.pins.files import PinReader
from relnotes.features.pins.in_draft import add_pins, apply_pin_rulings
from relnotes.features.pins.records import Location
from relnotes.features.pins.reports import values_in
from relnotes.formats.phrases import first_few
from relnotes.git.searching import lines_with
from relnotes.history.bookkeeping import holds_notes
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA, Point
from relnotes.outputs.verify.pin_claims import VERSION, PinClaim, key, may_state_versions, read_claims
from relnotes.outputs.verify.records import DOUBT, Finding
from relnotes.outputs.verify.statements import Statement
from relnotes.outputs.verify.wording import calls_reverted, calls_shipped, is_news, stems, tells_of
from relnotes.project.project import Project

_RANGE = re.compile(r"[<>^~*|!]|\.x\b")
_VERSIONS_SHOWN = 2
_PROSE = (".md", ".rst", ".po", ".html", "notes", "notes.txt")


class _Value(NamedTuple):
    name: str
    version: str
    is_new: bool
    """At the release, not at its baseline."""
    locations: tuple[Location, ...]
    declared: bool
    folded: bool

    @property
    def is_range(self) -> bool:
        return bool(_RANGE.search(self.version)) or any(
            at.file.endswith("Cargo.toml") for at in self.locations
        )


def wrong_pins(
    project: Project, drafted: Draft, curation: Curation, statements: Sequence[Statement]
) -> Iterator[Finding]:
    stating = [
        each
        for each in statements
        if may_state_versions(each) and is_news(each) and not calls_reverted(each) and not calls_shipped(each)
    ]
    values = _values(project, drafted, curation) if stating else {}
    if not values:
        return
    release = drafted.release
    ends = {spelt for end in (release.version, release.previous or "") for spelt in (end, end.lstrip("v"))}
    claims = list(dict.fromkeys(read_claims(stating, values, ends)))
    right = {
        c.name for c in claims if any(v.is_new and _agrees(c.version, v.version) for v in values[c.name])
    }
    for claim in claims:
        known = values[claim.name]
        new, old = ({value.version for value in known if value.is_new is end} for end in (True, False))
        if (
            any(_agrees(claim.version, value.version) for value in known)
            or all(value.folded or not re.search(VERSION, value.version) for value in known)
            # A range that stayed as it was says nothing of what a lock file holds.
            or (new == old and any(value.is_range for value in known))
            or _is_a_step(claim, drafted, is_complete=claim.name in right or new == old)
        ):
            continue
        shown = next((value for value in known if value.is_new and not value.folded), known[0])
        line = claim.statement.line_at(max(0, claim.statement.text.find(claim.version)))
        where = f" ({shown.locations[0]})" if shown.locations else ""
        states = [f"{_some(new) or 'absent'} in {release.version}{where}"]
        states += [f"{_some(old)} in {release.previous}"] if old and old != new else []
        commit = drafted.range.head.sha
        message = (
            f"{shown.name} is not {claim.version}: at {commit[:SHORT_SHA]} it is {', and was '.join(states)}"
        )
        if not shown.declared and (file := _stated_elsewhere(project, drafted, claim)):
            project.warn(DOUBT, f"line {line} passes: {message}, but {file} has that version")
            continue
        remedy = f"Write {shown.version}, or move the pin." if new else "Remove the entry."
        yield Finding(code="wrong-pin", line=line, message=message, commit=commit, remedy=remedy)


def _ends(drafted: Draft) -> list[Point]:
    return [point for point in (drafted.range.head, drafted.range.baseline) if point]


def _some(versions: set[str]) -> str:
    return first_few(sorted(versions, reverse=True), _VERSIONS_SHOWN)


def _values(project: Project, drafted: Draft, curation: Curation) -> dict[str, list[_Value]]:
    """By name, and by a name's last part, as `sglang` stands for the image `example/sglang`."""
    found = []
    snapshots = PinReader(project, scope_of(drafted)).snapshots(_ends(drafted), manifests=True)
    for snapshot, is_new in zip(snapshots, (True, False), strict=False):
        found += [
            _Value(pin.name, pin.version, is_new, pin.locations, pin.declared, pin.folded)
            for pin in values_in(snapshot, may_be_absent=True)
        ]
    # These have a person's corrections, and the values of pins that follow another.
    for pin in apply_pin_rulings(project, add_pins(project, drafted), curation).release.pins:
        found += [
            _Value(pin.name, version, is_new, pin.locations, pin.declared, pin.folded)
            for version, is_new in ((pin.new, True), (pin.old, False))
            if version
        ]
    values = defaultdict(list)
    for value in found:
        for name in {key(value.name), key(value.name.rpartition("/")[2])} - {""}:
            values[name].append(value)
    return values


def _agrees(stated: str, pinned: str) -> bool:
    """`1.49` stands for `1.49.2`, `1.2.0` for `1.2`, and `2.4.0` for `2.4.0amzn5`."""
    ours = _parts(stated)
    for theirs in map(_parts, re.findall(r"[0-9]++(?:[.+-]?+[A-Za-z0-9]++)*+", pinned)):
        if ours == theirs[: len(ours)] or ours == [*theirs, *["0"] * (len(ours) - len(theirs))]:
            return True
    return stated in re.findall(VERSION, pinned)


def _parts(version: str) -> list[str]:
    return [part.lstrip("0") or "0" for part in re.findall(r"[0-9]+|[a-z]+", version.lower())]


def _is_a_step(claim: PinClaim, drafted: Draft, *, is_complete: bool) -> bool:
    """Whether it records one change in its own words, as a full list does each bump on the way."""
    if claim.statement.header is not None:
        return False
    words = stems(claim.statement.text)
    for change in drafted.release.changes:
        for text in (change.summary, change.title, *(note.text for note in change.notes)):
            if claim.version in text and change.status != "reverted":
                names = f"{change.id}|{change.number or change.id}"
                is_cited = re.search(rf"\b(?:{names})\b|[#!][0-9]", claim.statement.text)
                if tells_of(words, text, 0.5 if is_complete else 1) and (is_complete or is_cited):
                    return True
    return False


def _stated_elsewhere(project: Project, drafted: Draft, claim: PinClaim) -> str | None:
    """A file that no reader of pins knows, such as an install script, may have it."""
    for file, line in lines_with(project.repository, claim.version, [end.sha for end in _ends(drafted)]):
        is_prose = file.lower().endswith(_PROSE) or holds_notes(file)
        if not is_prose and claim.name in key(line):
            return file
    return None
