"""One run of the command: the releases that it reads, and what it does with each in the file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from relnotes.changes.ranges import find_version
from relnotes.errors import CheckError
from relnotes.features.author_notes.records import AuthorNote
from relnotes.formats.phrases import first_few
from relnotes.history.branches import branch_line
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Release
from relnotes.model.versions import Tag, parse_tag
from relnotes.outputs.changelog.bodies import Bodies
from relnotes.outputs.changelog.editor import Action, Editor
from relnotes.outputs.changelog.entries import notes_told
from relnotes.outputs.changelog.locate import fragment_tools
from relnotes.outputs.changelog.notes import Notes
from relnotes.outputs.changelog.promotion import Promotion
from relnotes.outputs.changelog.references import cited_ids, told_in
from relnotes.outputs.changelog.releases import changelog_release, map_releases
from relnotes.outputs.changelog.typed import Typed
from relnotes.project.project import Project


@dataclass(frozen=True, slots=True)
class ChangelogSection:
    version: str
    """A tag's name, or `Unreleased`."""
    action: Action


class Run:
    """Reads the releases first, keeping only the text of each, and then writes them into a file."""

    def __init__(self, project: Project, file: Path, paths: Sequence[str], *, force: bool) -> None:
        self._project = project
        root, tools = project.repository.work_tree, fragment_tools(project)
        is_within = root and file.is_relative_to(root.resolve())
        self._file = file.relative_to(root.resolve()).as_posix() if root and is_within else None
        self._bodies = Bodies(project, {name: title for tool in tools for name, title in tool.types.items()})
        self.markers = [tool.marker for tool in tools if tool.marker]
        self.release: Release | None = None
        """The one that was asked for, if it has a version."""
        self.told: list[AuthorNote] = []
        self._paths = paths
        self._force = force
        self._notes: list[Notes] = []
        self._unreleased: Release | None = None
        self._released: set[str] = set()
        self._warnings: list[Diagnostic] = []
        self.family = project.family
        self.sections: list[ChangelogSection] = []

    def read_one(self, version: str | None, from_ref: str | None, to_ref: str | None) -> None:
        release = self._read(version, from_ref, to_ref)
        if tag := parse_tag(release.version):
            self.family, self.release = tag.family, release
            self._released = {change.id for change in release.changes}
        if tag or from_ref:
            self._notes = [self._bodies.notes(release)]
        else:
            self._unreleased = release

    def read_all(self) -> None:
        for notes, warnings in map_releases(
            self._project,
            lambda release: (self._bodies.notes(release), release.warnings),
            prereleases=self._project.settings.changelog.prereleases,
            paths=self._paths,
        ):
            self._notes.append(notes)
            self._warnings += warnings

    def write_one(self, editor: Editor) -> None:
        notes = self._notes[0] if self._notes else self._unreleased_notes(editor)
        owns_unreleased = editor.owns_bare and self.family == self._project.family
        section, top = editor.placement.find(notes.tag), editor.outline.sections[:1]
        upcoming = editor.placement.upcoming or next((each for each in top if each.is_upcoming), None)
        if notes.tag and self.release:
            action = self._put_release(editor, notes, self.release, owns_unreleased)
        elif not editor.outline.unreleased and editor.outline.releases and not notes.body.strip():
            action = self._record(notes, "unchanged")
        elif not editor.outline.unreleased and upcoming and not self._force:
            # A version that is marked as unreleased is this file's Unreleased.
            notes, section, action = notes._replace(tag=upcoming.tag), upcoming, "kept"
        else:
            action = self._put(editor, notes, force=self._force)
        if action == "kept" and section:
            raise CheckError(
                f"a person wrote or edited the section for {notes.name}, so it was left as it is",
                file=editor.outline.file,
                line=section.block.start + 1,
                hint="--force replaces it; add --dry-run to see how."
                if self.release or not notes.tag
                else None,
            )

    def _put_release(self, editor: Editor, notes: Notes, release: Release, owns_unreleased: bool) -> Action:
        tag = notes.tag
        assert tag
        promotion, own = Promotion(self._project, release, editor, self._file), editor.placement.find(tag)
        is_persons = own and own.writer == "person" and not self._force
        typed = None if own and self._force else promotion.section(tag, owns_unreleased=owns_unreleased)
        if typed:
            release = promotion.unsaid(typed)
            has_more = release.summary or self._bodies.groups(release)
            notes = self._bodies.notes(release) if has_more else notes._replace(body="")
            promotion.warn_of_differences(typed, notes.body)
            editor.promote(typed, notes, promotion.holds)
            action = self._record(notes, "updated" if own else "added")
        elif (
            own
            and is_persons
            and promotion.was_promoted(own)
            and not self._bodies.groups(promotion.unsaid(own))
        ):
            return self._record(notes, "unchanged")
        else:
            action = self._put(editor, notes, force=self._force)
            if action != "kept":
                promotion.warn_of_missing(notes.body)
        self.told = notes_told(release, self._bodies.groups(release), notes.body)
        if action != "kept" and owns_unreleased and editor.placement.is_newest(tag):
            self._follow_with_unreleased(
                editor, notes, is_new=action == "added" or bool(typed), is_promoted=bool(typed)
            )
        return action

    def write_all(self, editor: Editor) -> None:
        for notes in self._notes:
            self._put(editor, notes, force=self._force)
        # A file that does without Unreleased is not given one.
        section = editor.outline.unreleased
        if section or not editor.outline.releases:
            notes = self._unreleased_notes(editor)
            if (section or notes.body.strip()) and self._put(editor, notes, force=self._force) == "kept":
                editor.move_unreleased_link(notes)
        if kept := [section.version for section in self.sections if section.action == "kept"]:
            self._project.warn(
                "changelog-section-kept",
                f"{editor.outline.file}: left as a person wrote or edited them: "
                f"{first_few(kept)}. --force replaces them",
            )

    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(dict.fromkeys((*self._warnings, *self._project.take_warnings())))

    def _follow_with_unreleased(
        self, editor: Editor, newest: Notes, *, is_new: bool, is_promoted: bool
    ) -> None:
        """What a new version holds is no longer unreleased."""
        section = editor.outline.unreleased
        if section and section.writer == "relnotes":
            self._put(editor, self._unreleased_notes(editor), force=False)
        elif section and is_new:
            editor.move_unreleased_link(
                Notes(None, "", None, newest.name, newest.repository_url, newest.forge)
            )
            if not is_promoted and section.writer == "person" and Typed(editor.outline, section).has_news:
                self._project.warn(
                    "changelog-unreleased-kept",
                    f"{editor.outline.file}:{section.block.start + 1}: Unreleased was left as it is, since "
                    f"its text is later than {newest.name}",
                )
        elif section and any(map(told_in(editor.outline.text_of(section)), self.told)):
            self._project.warn(
                "changelog-unreleased-kept",
                f"{editor.outline.file}:{section.block.start + 1}: Unreleased has lines that are now under "
                f"{newest.name} too. Delete them here, or the next release tells them again",
            )

    def _unreleased_notes(self, editor: Editor) -> Notes:
        """Less what the file has under a later version: a pre-release, or one that is not tagged yet."""
        release = self._unreleased or self._read(None)
        baseline = parse_tag(release.previous or "")
        line = branch_line(release.base_branch, self._project.family)

        def is_later(tag: Tag) -> bool:
            return tag.release[: len(line)] == line and (not baseline or tag.order > baseline.order)

        later = [section for section in editor.placement.releases if is_later(section.tag)]
        written = [notes for notes in self._notes if notes.tag and is_later(notes.tag)]
        text = "\n".join((*map(editor.outline.text_of, later), *(notes.body for notes in written)))
        gone = cited_ids(text) | (self._released if written else set())
        is_told = told_in(text)
        remaining = tuple(
            change
            for change in release.changes
            if change.id not in gone and not any(is_told(n) for n in change.notes if n.source == "changelog")
        )
        orphans = tuple(note for note in release.orphan_notes if not is_told(note))
        tags = [notes.tag for notes in written if notes.tag]
        tags += [find_version(self._project, section.tag.name)[0] for section in later[-1:]]
        previous = max(tags, key=lambda tag: tag.order).name if tags else release.previous
        return self._bodies.notes(
            replace(release, changes=remaining, orphan_notes=orphans, previous=previous)
        )

    def _put(self, editor: Editor, notes: Notes, *, force: bool) -> Action:
        return self._record(notes, editor.put(notes, force=force))

    def _record(self, notes: Notes, action: Action) -> Action:
        self.sections.append(ChangelogSection(notes.name, action))
        return action

    def _read(self, version: str | None, from_ref: str | None = None, to_ref: str | None = None) -> Release:
        release = changelog_release(
            self._project, version, from_ref=from_ref, to_ref=to_ref, paths=self._paths
        )
        self._warnings += release.warnings
        return release
