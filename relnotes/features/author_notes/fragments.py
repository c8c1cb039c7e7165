"""The fragments of a range: which are its own, which an earlier release told, and which were withdrawn."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from relnotes.errors import InputError
from relnotes.features.author_notes.contents import Contents
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.lives import Life, follow
from relnotes.features.author_notes.span import Found, Span
from relnotes.formats.phrases import first_few
from relnotes.formats.text import over_the_limit
from relnotes.formats.titles import is_release_title
from relnotes.git.file_edits import commits_touching, file_edits
from relnotes.git.raw_diffs import FileEdit
from relnotes.git.repository import TreeFile
from relnotes.limits import MAX_RELEASE_NOTES_BYTES
from relnotes.project.project import Project

_COLLECTED_INTO = re.compile(r"(?i)change|history|news|release")
_MOST_COMMITS = 5000
# A commit that deletes this many is taken to collect them, whatever else it does.
_A_COLLECTION = 3


class Fragments:
    def __init__(self, project: Project, span: Span, layouts: Sequence[Layout]) -> None:
        self._project, self._span, self._layouts = project, span, layouts
        self._folders = [layout.folder for layout in layouts]
        self._above: dict[str, list[Layout]] = {}
        self.collectors: set[str] = set()
        """The commits that deleted fragments as they wrote them into a changelog."""

    def layout_of(self, path: str) -> Layout | None:
        folder = posixpath.dirname(path)
        if folder not in self._above:
            self._above[folder] = [each for each in self._layouts if path.startswith(f"{each.folder}/")]
        return next((layout for layout in self._above[folder] if layout.holds(path)), None)

    def read(self) -> list[Found]:
        span, baseline = self._span, self._span.range.baseline
        at_tip, at_baseline = self._tree(span.tip), self._tree(baseline.sha) if baseline else {}
        own, upstream = self._edits(span.shas), self._upstream_edits()
        contents = self._contents([*own.values(), *upstream.values()], at_tip, at_baseline)
        deletions = {sha: sum(not edit.after for edit in each) for sha, each in own.items()}
        self.collectors = {sha for sha, count in deletions.items() if count and self._collects(sha, count)}

        lives = follow(own, contents.text, set(filter(self._writes_a_changelog, self.collectors)))
        for life in lives:
            life.file = life.file if life.deleted_by else at_tip.get(life.path, life.file)
        touched = {edit.path for each in own.values() for edit in each}
        # What only a merge brought has no commit that added it.
        untouched = at_tip.keys() - touched - at_baseline.keys()
        lives += (Life(path, at_tip[path], None) for path in sorted(untouched))
        borrowed = [life for life in follow(upstream, contents.text) if life.path not in touched]
        everything = at_baseline | at_tip | {life.path: life.file for life in (*borrowed, *lives)}
        published = self._published() if lives else set()

        found: list[Found] = []
        for life in lives:
            layout = self._layout(life)
            if life.deleted_by and (layout.kept or life.deleted_by not in self.collectors):
                continue  # It was withdrawn.
            is_old = (
                (layout.kept and life.path in at_baseline)
                or at_baseline.get(life.path) == life.file
                or (life.path in published and life.path not in at_tip and not self._is_collected_here(life))
            )
            try:
                entries = contents.entries(life, layout, everything)
                found += (Found(entry, life.added_by, is_published=is_old) for entry in entries)
            except InputError as error:
                said = ". ".join(filter(None, (error.message, error.hint)))
                self._project.warn("unreadable-note", f"{life.path}:{error.line or 1}: {said}")
        for life in borrowed:
            with suppress(InputError):  # Another branch's faults are no warning here.
                entries = contents.entries(life, self._layout(life), everything)
                found += (Found(entry, life.added_by, is_borrowed=True) for entry in entries)
        if contents.left_out:
            self._project.warn(
                "unreadable-note",
                f"the sum of the fragments {over_the_limit(MAX_RELEASE_NOTES_BYTES)}. "
                f"Left out: {first_few(contents.left_out)}",
            )
        return found

    def _layout(self, life: Life) -> Layout:
        layout = self.layout_of(life.path)
        assert layout
        return layout

    def _contents(
        self,
        commits: Sequence[list[FileEdit]],
        at_tip: Mapping[str, TreeFile],
        at_baseline: Mapping[str, TreeFile],
    ) -> Contents:
        files = [file for edits in commits for edit in edits for file in (edit.before, edit.after) if file]
        files += (file for path, file in at_tip.items() if file != at_baseline.get(path))
        # What a link leads to may be older than the range.
        files += at_baseline.values() if any(file.is_link for file in files) else ()
        return Contents(self._project.repository, files)

    def _tree(self, sha: str) -> dict[str, TreeFile]:
        files = self._project.repository.list_files(sha, *self._folders)
        return {path: file for path, file in files.items() if self.layout_of(path)}

    def _edits(self, shas: Sequence[str]) -> dict[str, list[FileEdit]]:
        edits = file_edits(self._project.repository, shas, self._folders)
        return {sha: [edit for edit in each if self.layout_of(edit.path)] for sha, each in edits.items()}

    def _edits_between(self, head: str, excluded: str) -> dict[str, list[FileEdit]]:
        revisions = [head, f"^{excluded}"]
        return self._edits(
            commits_touching(self._project.repository, revisions, self._folders, most=_MOST_COMMITS)
        )

    def _upstream_edits(self) -> dict[str, list[FileEdit]]:
        """A backport may leave its note behind, and the note may be written after the backport."""
        default = self._project.default_branch
        bare = (trace for trace in self._span.backports if not any(map(self.layout_of, trace.landing.paths)))
        return self._edits_between(default.sha, self._span.tip) if default and any(bare) else {}

    def _published(self) -> set[str]:
        """The fragments that the baseline's own line gained after the two parted."""
        baseline, fork = self._span.range.baseline, self._span.fork
        if not baseline or fork in (None, baseline.sha):
            return set()
        edits = self._edits_between(baseline.sha, fork or "")
        return {edit.path for each in edits.values() for edit in each}

    def _is_collected_here(self, life: Life) -> bool:
        version = self._span.range.version
        return bool(
            version and life.deleted_by and version.version in self._span.trace_of(life.deleted_by).title
        )

    def _collects(self, sha: str, count: int) -> bool:
        trace = self._span.trace_of(sha)
        return not trace.is_revert and (
            count >= _A_COLLECTION or is_release_title(trace.title) or self._writes_a_changelog(sha)
        )

    def _writes_a_changelog(self, sha: str) -> bool:
        folders = tuple(f"{folder}/" for folder in self._folders)
        others = (path for path in self._span.trace_of(sha).landing.paths if not path.startswith(folders))
        changelogs = {layout.changelog for layout in self._layouts}
        return any(
            path in changelogs or (_COLLECTED_INTO.search(path) and _is_prose(path)) for path in others
        )


def _is_prose(path: str) -> bool:
    return path.endswith((".md", ".mdx", ".rst", ".txt", ".adoc")) or "." not in posixpath.basename(path)
