"""The notes that a range's files hold, given to their changes."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from relnotes.errors import GitError, InputError
from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.ownership import Owners
from relnotes.features.author_notes.places import changelogs_among
from relnotes.features.author_notes.span import Found, Span
from relnotes.formats.globs import tree_matcher
from relnotes.model.draft import Draft
from relnotes.project.project import Project


class Written(NamedTuple):
    entries: dict[int, list[Entry]]
    """By the place of their change in the draft."""
    orphans: list[Entry]
    excused: set[int]
    """The changes that have notes, but none for this release or package, and those that only carry notes."""
    has_fragments: bool = False


def notes_in_files(
    project: Project, drafted: Draft, fragments: Sequence[str], changelogs: Sequence[str], tip: str
) -> Written:
    """`fragments` and `changelogs` are the paths that may be such."""
    span = Span(drafted.range, (*drafted.traces, *drafted.outside), tip)
    try:
        found, folders = _read(project, span, fragments, changelogs)
    except GitError as error:
        if not project.repository.is_partial:
            raise
        project.warn(
            "unreadable-note", f"authors' notes are unknown, as this clone lacks them ({error.message})"
        )
        return Written({}, [], set())

    def is_note(path: str) -> bool:
        return path.startswith(folders) or bool(changelogs_among([path]))

    noise = {place for place, change in enumerate(drafted.release.changes) if change.status == "noise"}
    owners, scope = Owners(span, found, is_note, noise, project.spellings.slug), _Scope(drafted, folders)
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    orphans = []
    excused = {at for at, t in enumerate(drafted.traces) if t.paths and all(map(is_note, t.paths))}
    # A change's fragments come first. Its changelog line, or its original's note, serves only if it has none.
    ranks: dict[int, tuple[bool, bool]] = {}
    for each in sorted(found, key=_rank):
        places, entry = owners.of(each), scope.narrowed(each.entry)
        excused.update(places)
        if entry is None:
            continue
        inside = [place for place in places if place < len(drafted.traces)]
        for place in inside:
            is_news = not each.is_published or span.traces[place].status == "shipped"
            if ranks.setdefault(place, _rank(each)) == _rank(each) and is_news:
                entries[place].append(entry)
        if inside or each.is_published or each.is_borrowed or not entry.text:
            continue
        adders = [span.traces[place] for place in places or span.holders.get(each.added_by or "", [])]
        if scope.claims(entry) and (not adders or any(trace.status == "listed" for trace in adders)):
            numbers = [int(trace.id) for trace in adders if places and trace.number]
            orphans.append(entry._replace(numbers=entry.numbers or tuple(numbers)))
    return Written(dict(entries), orphans, excused, any(each.entry.source == "fragment" for each in found))


def _rank(found: Found) -> tuple[bool, bool]:
    return found.is_borrowed, found.entry.source != "fragment"


def _read(
    project: Project, span: Span, fragments: Sequence[str], changelogs: Sequence[str]
) -> tuple[list[Found], tuple[str, ...]]:
    found: list[Found] = []
    folders: tuple[str, ...] = ()
    collectors: set[str] = set()
    if fragments:
        from relnotes.features.author_notes.discovery import layouts_at
        from relnotes.features.author_notes.fragments import Fragments

        baseline = span.range.baseline
        if layouts := layouts_at(project, fragments, span.tip, baseline.sha if baseline else None):
            reader = Fragments(project, span, layouts)
            found, collectors = reader.read(), reader.collectors
            folders = tuple(f"{layout.folder}/" for layout in layouts)
    has_fragments = bool(found)
    for path in (path for path in changelogs if not path.startswith(folders)):
        from relnotes.features.author_notes.changelog_lines import changelog_lines

        try:
            found += changelog_lines(project, span, path, collectors, beside_fragments=has_fragments)
        except InputError as error:
            project.warn("unreadable-note", f"{path}:{error.line or 1}: {error.message}")
    return found, folders


class _Scope:
    """What a draft of one package, or of some paths, may tell."""

    def __init__(self, drafted: Draft, folders: Sequence[str]) -> None:
        package = drafted.range.package
        self._is_whole = not package and not drafted.paths
        self._holds = package.holds if package else tree_matcher(drafted.paths or ("**",))
        self._name = package.name if package else None
        self._has_own_folder = any(self._holds(f"{folder}note") for folder in folders)

    def narrowed(self, entry: Entry) -> Entry | None:
        """None if it is another package's."""
        if self._is_whole:
            return entry
        if entry.packages and self._name:
            bump = entry.packages.get(self._name)
            return entry._replace(packages={self._name: bump}) if bump else None
        if entry.source == "fragment":
            return entry if self.claims(entry) or not self._has_own_folder else None
        return entry if self.claims(entry) or not posixpath.dirname(entry.file or "") else None

    def claims(self, entry: Entry) -> bool:
        """Whether it is this draft's, whatever its change touched."""
        return self._is_whole or bool(entry.packages and self._name) or self._holds(entry.file or "")
