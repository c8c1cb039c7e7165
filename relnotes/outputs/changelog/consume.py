"""Deleting the fragments that a changelog now holds, and none whose words would be lost."""

import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path

from relnotes.features.author_notes.contents import read_fragment
from relnotes.features.author_notes.discovery import project_layouts
from relnotes.features.author_notes.entries import Entry, numbers_in
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.records import AuthorNote
from relnotes.formats.phrases import first_few
from relnotes.formats.text import decode_loosely
from relnotes.limits import MAX_CHANGELOG_BYTES
from relnotes.model.document import Release
from relnotes.model.edits import Edit
from relnotes.model.packages import Package
from relnotes.outputs.changelog.locate import usual_changelog
from relnotes.project.project import Project
from relnotes.storage.files import edit_file, read_bytes
from relnotes.storage.folders import file_names, real_path, stays_within


def consume_fragments(
    project: Project, release: Release, written: Sequence[AuthorNote], changelog: Path, *, dry_run: bool
) -> tuple[Edit, ...]:
    root = project.repository.work_tree
    if root is None:
        return ()
    fragments = _Fragments(project, root.resolve(), release, changelog)
    every = (*(note for change in release.changes for note in change.notes), *release.orphan_notes)
    told = {note.text for note in written}
    left = dict.fromkeys(
        fragments.of([n for n in every if n.text not in told]), "not all of it is in the changelog"
    )
    spent = [path for path in fragments.of(written) if path not in left]
    read = {path: read_bytes(path) for path in spent}
    left |= {path: why for path in spent if (why := fragments.why_keep(path, read[path]))}
    going = set(spent) - left.keys()
    staying = {each for folder in {path.parent for path in going} for each in _files(folder)} - going
    left |= {
        real_path(each): f"{each.name} links to it" for each in sorted(staying) if real_path(each) in going
    }
    # A link goes before its target, while it can still be read.
    spent = sorted(
        (path for path in spent if path not in left), key=lambda path: (not path.is_symlink(), path)
    )
    edits = [_delete(path, read[path], dry_run=dry_run) for path in spent]
    left |= {edit.path: "it was edited just now" for edit in edits if edit.new is not None}
    if left:
        named = [
            f"{path.relative_to(fragments.root).as_posix()} ({why})" for path, why in sorted(left.items())
        ]
        project.warn("fragment-kept", f"not deleted: {first_few(named)}")
    return tuple(edit for edit in edits if edit.changed)


def _delete(path: Path, read: bytes | None, *, dry_run: bool) -> Edit:
    return edit_file(path, lambda found: None if found == read else found, dry_run=dry_run, removes=True)


class _Fragments:
    def __init__(self, project: Project, root: Path, release: Release, changelog: Path) -> None:
        self._project, self.root, self._release, self._changelog = project, root, release, changelog
        self._layouts = [layout for layout in project_layouts(project) if not layout.kept]

    def of(self, notes: Sequence[AuthorNote]) -> list[Path]:
        """Those that the work tree still has."""
        return list(dict.fromkeys(path for note in notes for path in self._paths(note)))

    def why_keep(self, path: Path, data: bytes | None) -> str | None:
        repository, name = self._project.repository, path.resolve().relative_to(self.root).as_posix()
        text = decode_loosely(data or b"")
        read = repository.read_file(self._release.commit or "HEAD", name) or repository.read_file(
            "HEAD", name
        )
        if decode_loosely(read or b"").split() != text.split():
            return "it was edited since the release's last commit"
        layout = self._layout(name)
        for entry in read_fragment(data or b"", name, layout) if layout else ():
            for package in self._project.packages_at(repository.sha_of("HEAD")).all():
                if not self._is_for(package, entry, name):
                    continue
                other = usual_changelog(self._project, package)
                if other is None or other == self._changelog:
                    continue
                has = decode_loosely(read_bytes(other, limit=MAX_CHANGELOG_BYTES) or b"")
                if entry.text.partition("\n")[0].strip() not in has:
                    return f"the changelog of {package.name} lacks it"
        return None

    def _is_for(self, package: Package, entry: Entry, name: str) -> bool:
        """A changeset names its packages. Any other fragment is for one that holds it and is released apart."""
        if entry.packages is not None:
            return entry.packages.get(package.name, "none") != "none"
        is_apart = package.family and not self._project.is_main_line(package.family)
        return bool(is_apart and package.folder) and package.holds(name)

    def _paths(self, note: AuthorNote) -> Iterator[Path]:
        """With its copies and links, by which one note names several issues."""
        if note.source != "fragment" or not note.file or not self._layout(note.file):
            return
        path = self.root / note.file
        if not (path.is_file() and stays_within(path, self.root)):
            return
        yield path
        for other in _files(path.parent) if note.numbers[1:] else ():
            is_named = not set(note.numbers).isdisjoint(numbers_in(other.name.partition(".")[0]))
            if is_named and stays_within(other, self.root) and read_bytes(other) == read_bytes(path):
                yield other

    def _layout(self, name: str) -> Layout | None:
        return next((layout for layout in self._layouts if layout.holds(posixpath.normpath(name))), None)


def _files(folder: Path) -> list[Path]:
    return [folder / name for name in file_names(folder)]
