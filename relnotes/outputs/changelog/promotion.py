"""Which of a person's words in the changelog are a release's, and what they leave unsaid."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from relnotes.features.author_notes.items import Item
from relnotes.formats.phrases import first_few
from relnotes.formats.text import decode_loosely
from relnotes.git.trees import diff_trees
from relnotes.model.document import Change, Release
from relnotes.model.versions import Tag, parse_tag
from relnotes.outputs.changelog.editor import Editor
from relnotes.outputs.changelog.outline import Section, read_outline
from relnotes.outputs.changelog.references import cited_ids
from relnotes.outputs.changelog.typed import Typed
from relnotes.project.project import Project
from relnotes.storage.user_files import FOLDER


class Promotion:
    def __init__(self, project: Project, release: Release, editor: Editor, path: str | None) -> None:
        """`path` is the changelog's from the repository's root, if it is within."""
        self._project, self._release, self._editor, self._path = project, release, editor, path
        self._ids = {str(name) for change in release.changes for name in (change.id, change.number)}

    def section(self, tag: Tag, *, owns_unreleased: bool) -> Section | None:
        """The section that a person has been filling for this release."""
        outline, placement = self._editor.outline, self._editor.placement
        if own := placement.find(tag):
            return own if own.is_upcoming and own.writer == "person" else None
        lines = (each for each in outline.sections if each.role == "series" and each.is_upcoming)
        if series := next((each for each in lines if each.tag.line == tag.line), None):
            return series
        if not (owns_unreleased and placement.is_newest(tag)):
            return None
        # One that is headed by a version which never came out was a guess at this one.
        previous, guessed = parse_tag(self._release.previous or ""), placement.upcoming
        if guessed and guessed.writer == "person" and (not previous or previous.order < guessed.tag.order):
            return guessed
        if (section := outline.unreleased) and section.writer == "person":
            typed = Typed(outline, section)
            return section if typed.has_news and any(map(self.holds, typed.entries)) else None
        return None

    def holds(self, entry: Item) -> bool:
        """Once work has gone on, an entry is the release's only if it had the entry, or the entry cites it."""
        if not self._work_went_on:
            return True
        return entry.text.partition("\n")[0] in self._as_released or bool(cited_ids(entry.text) & self._ids)

    def was_promoted(self, section: Section) -> bool:
        """Whether the release had these words while they were still unreleased."""
        notes = (
            *(note for change in self._release.changes for note in change.notes),
            *self._release.orphan_notes,
        )
        if not any(note.source == "changelog" and note.file == self._path for note in notes):
            return False
        then = read_outline(self._as_released, "", markup=self._editor.outline.markup).releases
        return all(each.is_upcoming or each.tag.order != section.tag.order for each in then)

    def unsaid(self, section: Section) -> Release:
        """The release, less what the section tells."""
        cited, release = cited_ids(self._editor.outline.text_of(section)), self._release
        told = {
            change.id for change in release.changes if _is_cited(change, cited) or self._has_a_line(change)
        }
        return replace(
            release,
            changes=tuple(change for change in release.changes if change.id not in told),
            highlights=tuple(
                each for each in release.highlights if not each.ids or not told.issuperset(each.ids)
            ),
            orphan_notes=tuple(note for note in release.orphan_notes if note.file != self._path),
        )

    def warn_of_differences(self, section: Section, added: str) -> None:
        text = self._editor.outline.text_of(section)
        cited = cited_ids(text)
        reverted = [c for c in self._release.changes if c.status == "reverted" and _is_cited(c, cited)]
        self._warn("changelog-reverted-entry", "tells of what was reverted", reverted)
        self.warn_of_missing(f"{text}\n{added}")

    def warn_of_missing(self, text: str) -> None:
        """A changelog has no full list, so news that lacks a note would be left out in silence."""
        cited = cited_ids(text)
        noteless = {item.id for item in self._release.review if item.code == "missing-note"}
        missing = [
            c
            for c in self._release.changes
            if c.id in noteless and c.status != "hidden" and not _is_cited(c, cited)
        ]
        advice = ". For each, add a note, or a `summary` or `hide` in the curation file"
        self._warn("changelog-missing-entry", "says nothing of", missing, advice)

    def _warn(self, code: str, what: str, changes: Sequence[Change], advice: str = "") -> None:
        if changes:
            names = [f"#{change.id}" if change.number else change.id for change in changes]
            where = f"{self._editor.outline.file}: the section for {self._release.version}"
            self._project.warn(code, f"{where} {what}: {first_few(names)}{advice}")

    def _has_a_line(self, change: Change) -> bool:
        return any(note.file and note.file == self._path for note in change.notes)

    @cached_property
    def _work_went_on(self) -> bool:
        repository, commit = self._project.repository, self._release.commit
        head = repository.find("HEAD")
        if not (head and commit) or head.sha == commit:
            return False
        diff = diff_trees(repository, [(commit, head.sha)])[0]
        return any(
            path != self._path and not path.startswith(f"{FOLDER}/") for path in diff.before | diff.after
        )

    @cached_property
    def _as_released(self) -> str:
        commit, path = self._release.commit, self._path
        return decode_loosely((commit and path and self._project.repository.read_file(commit, path)) or b"")


def _is_cited(change: Change, cited: set[str]) -> bool:
    return change.id in cited or str(change.number) in cited
