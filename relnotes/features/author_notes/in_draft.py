"""Authors' notes in a draft. The readers are imported only where a path or a message suggests a note."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from relnotes.changes.pipeline import classified_changes
from relnotes.features.author_notes.places import changelogs_among, may_be_fragments
from relnotes.formats.titles import is_release_title
from relnotes.model.document import FLAGS, Change, Release, ReviewItem
from relnotes.model.draft import Draft
from relnotes.model.history import Corrections, Harvest, ReleaseRange, Trace
from relnotes.project.project import Project

if TYPE_CHECKING:
    from relnotes.features.author_notes.from_files import Written

_CUES = ("breaking change", "breaking-change", "\nchangelog", "release note", "release-note", "release_note")
_NEWS = ("feature", "fix", "perf")
_CHORES = ("docs", "infra", "deps", "revert")
_FEW_WORDS = 3
_MOST_CHANGELOGS = 8


def noted_changes(
    project: Project,
    release_range: ReleaseRange,
    corrections: Corrections,
    paths: Sequence[str] = (),
    *,
    found: Harvest | None = None,
    audited: bool = True,
) -> Draft:
    """A range's changes, classified, in their authors' words. A person's rulings come after this."""
    drafted = classified_changes(project, release_range, corrections, paths, found=found, audited=audited)
    # A preview's own change is the last, and lies beyond the range's head.
    tip = found.landed[-1].sha if found and found.landed else ""
    written = _in_files(project, drafted, tip if tip.strip("0") else release_range.head.sha)
    entries = written.entries if written else {}
    places = [place for place, trace in enumerate(drafted.traces) if place in entries or _may_say_more(trace)]
    release = drafted.release
    if places or (written and written.orphans):
        from relnotes.features.author_notes.telling import Teller

        teller, changes = Teller(project), list(release.changes)
        for place in places:
            changes[place] = teller.told(changes[place], drafted.traces[place], entries.get(place, ()))
        orphans = [entry for entry in written.orphans if not entry.unpublished] if written else []
        told = {note.text for change in changes for note in change.notes}
        notes = (note for note in teller.notes(orphans, None, ()) if note.text not in told)
        release = replace(release, changes=tuple(changes), orphan_notes=tuple(notes))
    if _writes_notes(project, release, written):
        release = _with_the_noteless(release, written.excused if written else ())
    if project.settings.trackers:
        from relnotes.features.author_notes.trackers import with_links

        release = with_links(release, project.settings.trackers)
    return drafted._replace(release=release)


def may_need_a_note(change: Change) -> bool:
    """Whether it has none, and nothing shows that users will not notice it. A vague title excuses nothing."""
    is_chore = change.category in _CHORES and not _is_flagged(change)
    return change.status == "listed" and not (change.notes or change.upgrade or is_chore)


def _needs_a_note(change: Change) -> bool:
    return may_need_a_note(change) and (change.category in _NEWS or _is_flagged(change))


def _in_files(project: Project, drafted: Draft, tip: str) -> "Written | None":
    settings, traces = project.settings, (*drafted.traces, *drafted.outside)
    sources = settings.notes.sources
    ahead: set[str] = set()
    at_release: set[str] = set()
    for trace in traces:
        (at_release if is_release_title(trace.title) else ahead).update(
            trace.landing.paths, trace.source.paths if trace.source else ()
        )
    fragments = (
        may_be_fragments(ahead | at_release, settings.notes.directory) if "fragment" in sources else []
    )
    changelogs = _changelogs(project, drafted, ahead) if "changelog" in sources else []
    if not fragments and not changelogs:
        return None
    from relnotes.features.author_notes.from_files import notes_in_files

    return notes_in_files(project, drafted, sorted(fragments), changelogs, tip)


def _changelogs(project: Project, drafted: Draft, paths: set[str]) -> list[str]:
    """The package's own, else the one that the settings name, else those nearest to the root."""
    package = drafted.range.package
    if named := (package.changelog if package else None) or (
        None if package else project.settings.changelog.file
    ):
        return [named] if named in paths else []
    found = changelogs_among(paths)
    if package and (own := [path for path in found if path.rpartition("/")[0] == package.folder]):
        return sorted(own)
    on_top = [path for path in found if "/" not in path]
    in_docs = [path for path in found if path.lower().startswith(("doc/", "docs/"))]
    # Each is read by itself, and among many, most are of packages that are released apart.
    return sorted(
        on_top or next((each for each in (in_docs, found) if 0 < len(each) <= _MOST_CHANGELOGS), [])
    )


def _may_say_more(trace: Trace) -> bool:
    """A cheap look for what `messages` reads."""
    if trace.note is not None or trace.restores:
        return True
    bodies = [trace.body, *(commit.body for commit in trace.landing.commits if commit.body is not trace.body)]
    text = "\n".join(["", *bodies]).lower()
    return any(cue in text for cue in _CUES) or (": " in text and trace.title.count(" ") < _FEW_WORDS)


def _writes_notes(project: Project, release: Release, written: "Written | None") -> bool:
    if (chosen := project.settings.notes.without_note) != "auto" or not written:
        return chosen == "full-list"
    noted = sum(any(note.file for note in change.notes) for change in release.changes) + len(
        release.orphan_notes
    )
    # A line or two in a changelog is no habit.
    return noted > 0 and (written.has_fragments or 2 * noted >= sum(map(_needs_a_note, release.changes)))


def _with_the_noteless(release: Release, excused: Collection[int]) -> Release:
    changes, review = [], list(release.review)
    for place, change in enumerate(release.changes):
        if _needs_a_note(change) and place not in excused:
            what = {"feature": "a feature", "fix": "a fix"}.get(change.category, "news for users")
            message = f"It looks like {what} and has no note."
            review.append(ReviewItem(id=change.id, code="missing-note", message=message))
        is_told = change.notes or _is_flagged(change) or change.category == "revert"
        changes.append(change if is_told or change.status == "noise" else replace(change, lacks_note=True))
    return replace(release, changes=tuple(changes), review=tuple(review))


def _is_flagged(change: Change) -> bool:
    return any(getattr(change, flag) for flag in FLAGS)
