"""The fragments of a range: each followed from the commit that added it to its newest text."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from relnotes.errors import InputError
from relnotes.features.author_notes.entries import Entry, likeness, words
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.span import Found, Span
from relnotes.formats.text import decode_file, decode_loosely, over_the_limit
from relnotes.formats.titles import is_release_title
from relnotes.git.file_edits import FileEdit, commits_touching, file_edits
from relnotes.git.repository import TreeFile
from relnotes.limits import MAX_NOTE_BYTES, MAX_NOTE_EXPANSION_CHARS
from relnotes.project.project import Project

_COLLECTED_INTO = re.compile(r"(?i)change|history|news|release")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_IDENTITY = re.compile(r"[0-9a-f]{16}(?=\.ya?ml$)|^[0-9]++(?=\.[a-z])")
_MOST_COMMITS = 5000
_A_COLLECTION = 3
_SAME_TEXT = 0.6
_MOST_LINKS = 8
_MOST_COMPARISONS = 40_000


@dataclass(slots=True)
class _Life:
    path: str
    file: TreeFile
    added_by: str | None
    deleted_by: str | None = None


class Fragments:
    def __init__(self, project: Project, span: Span, layouts: Sequence[Layout]) -> None:
        self._project, self._span, self._layouts = project, span, layouts
        self._folders = [layout.folder for layout in layouts]
        self._above: dict[str, list[Layout]] = {}
        self._sizes: dict[str, int] = {}
        self._blobs: dict[str, bytes] = {}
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
        edits = [edit for side in (own, upstream) for each in side.values() for edit in each]
        old = {file.oid for file in at_baseline.values()}
        files = [file for edit in edits for file in (edit.before, edit.after) if file]
        files += [file for file in at_tip.values() if file.oid not in old]
        # What a link leads to may be older than the range.
        files += at_baseline.values() if any(file.is_link for file in files) else ()
        self._sizes = self._project.repository.blob_sizes(file.oid for file in files)
        self._blobs = self._project.repository.read_blobs(
            oid for oid, size in self._sizes.items() if size <= MAX_NOTE_BYTES
        )

        lives = self._follow(own)
        for life in lives:
            life.file = life.file if life.deleted_by else at_tip.get(life.path, life.file)
        touched = {edit.path for each in own.values() for edit in each}
        lives += (_Life(path, file, None) for path, file in at_tip.items() if path not in touched)
        borrowed = [life for life in self._follow(upstream) if life.path not in touched]
        everything = at_baseline | at_tip | {life.path: life.file for life in (*borrowed, *lives)}
        deletions = {sha: sum(not edit.after for edit in each) for sha, each in own.items()}
        self.collectors = {sha for sha, count in deletions.items() if count and self._collects(sha, count)}
        published = self._published() if lives else set()

        found: list[Found] = []
        for life in lives:
            layout = self.layout_of(life.path)
            assert layout
            if life.deleted_by and (layout.kept or life.deleted_by not in self.collectors):
                continue
            is_old = life.path in at_baseline and (layout.kept or not life.added_by)
            if is_old and not life.added_by:
                continue
            is_old |= at_baseline.get(life.path) == life.file
            is_old |= life.path in published and life.path not in at_tip and not self._is_collected_here(life)
            entries = self._entries(life, everything, self._project.warn)
            found += (Found(entry, life.added_by, is_published=is_old) for entry in entries)
        for life in borrowed:
            entries = self._entries(life, everything, lambda *_: None)
            found += (Found(entry, life.added_by, is_borrowed=True) for entry in entries)
        return found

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

    def _is_collected_here(self, life: _Life) -> bool:
        version = self._span.range.version
        return bool(
            version and life.deleted_by and version.version in self._span.trace_of(life.deleted_by).title
        )

    def _follow(self, commits: Mapping[str, list[FileEdit]]) -> list[_Life]:
        """An edit of a fragment that is older than these commits starts no life, and nor does its renaming."""
        lives: list[_Life] = []
        alive: dict[str, _Life] = {}
        for sha, edits in commits.items():
            deleted = {edit.path: edit for edit in edits if not edit.after}
            renamed = self._renames([edit for edit in edits if not edit.before], deleted)
            for edit in edits:
                if not edit.after:
                    continue
                origin = edit if edit.before else renamed.get(edit.path)
                if life := alive.pop((origin or edit).path, None):
                    life.path, life.file = edit.path, edit.after
                elif not origin:
                    lives.append(life := _Life(edit.path, edit.after, sha))
                if life:
                    alive[edit.path] = life
            for path in deleted:
                if life := alive.pop(path, None):
                    life.deleted_by = sha
        return lives

    def _renames(self, added: Sequence[FileEdit], deleted: Mapping[str, FileEdit]) -> dict[str, FileEdit]:
        """For an added path, the deletion that it takes up. Among very many, a name or text must be the same."""

        @cache
        def marks(edit: FileEdit) -> tuple[str, frozenset[str]]:
            name, file = posixpath.basename(edit.path), edit.after or edit.before
            text = decode_loosely(self._blobs.get(file.oid, b"")) if file else ""
            return found[0] if (found := _IDENTITY.search(name)) else name, words(text)

        def score(one: FileEdit, other: FileEdit) -> float:
            return (marks(one)[0] == marks(other)[0]) + likeness(marks(one)[1], marks(other)[1])

        if not added or not deleted:
            return {}
        alike = defaultdict(list)
        for edit in deleted.values():
            for mark in marks(edit):
                alike[mark].append(edit)
        are_few = len(added) * len(deleted) <= _MOST_COMPARISONS
        renames, free = {}, dict(deleted)
        for edit in added:
            near = free.values() if are_few else (e for m in marks(edit) for e in alike[m] if e.path in free)
            best = max(near, key=partial(score, edit), default=None)
            if best and score(edit, best) >= _SAME_TEXT:
                renames[edit.path] = free.pop(best.path)
        return renames

    def _collects(self, sha: str, count: int) -> bool:
        trace = self._span.trace_of(sha)
        others = (
            path for path in trace.landing.paths if not path.startswith(tuple(f"{f}/" for f in self._folders))
        )
        changelogs = {layout.changelog for layout in self._layouts}
        return not trace.is_revert and (
            count >= _A_COLLECTION
            or is_release_title(trace.title)
            or any(
                path in changelogs or (_COLLECTED_INTO.search(path) and _is_prose(path)) for path in others
            )
        )

    def _entries(
        self, life: _Life, files: Mapping[str, TreeFile], warn: Callable[[str, str], None]
    ) -> Iterator[Entry]:
        layout = self.layout_of(life.path)
        assert layout
        try:
            yield from read_fragment(self._bytes(life, files), life.path, layout)
        except InputError as error:
            said = ". ".join(filter(None, (error.message, error.hint)))
            warn("unreadable-note", f"{life.path}:{error.line or 1}: {said}")

    def _bytes(self, life: _Life, files: Mapping[str, TreeFile]) -> bytes:
        """A symbolic link gives its note a further number or type. It is followed only to another fragment."""
        path, file = life.path, life.file
        for _ in range(_MOST_LINKS):
            if self._sizes.get(file.oid, 0) > MAX_NOTE_BYTES:
                raise InputError(f"the file {over_the_limit(MAX_NOTE_BYTES)}")
            if file.oid not in self._blobs:
                raise InputError("this clone lacks the file")
            if not file.is_link:
                return self._blobs[file.oid]
            target = decode_loosely(self._blobs[file.oid]).strip()
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            if path not in files:
                break
            file = files[path]
        raise InputError("this link leads to no fragment")


def read_fragment(data: bytes, path: str, layout: Layout) -> list[Entry]:
    text = decode_file(data, path, limit=MAX_NOTE_BYTES).text
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise InputError("the file has merge conflict markers", file=path, line=line)
    reader = import_module(f"{__package__}.readers.{layout.tool}")
    entries = reader.read(text, path, layout) or [Entry("")]
    if sum(len(entry.text) for entry in entries) > MAX_NOTE_EXPANSION_CHARS:
        raise InputError(f"with its aliases expanded, the file {over_the_limit(MAX_NOTE_BYTES)}", file=path)
    return [entry._replace(file=path) for entry in entries]


def _is_prose(path: str) -> bool:
    return path.endswith((".md", ".mdx", ".rst", ".txt", ".adoc")) or "." not in posixpath.basename(path)
