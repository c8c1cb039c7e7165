"""The files behind blob ids, read in batches. What was worked out is kept for the next release."""

from collections.abc import Collection

from relnotes.errors import GitError
from relnotes.formats.hunks import Hunks, Text, compare
from relnotes.git.repository import Repository
from relnotes.model.diffs import Edit

_BINARY_PROBE = 8000
_KEPT_BYTES = 128 * 1024 * 1024
MAX_COMPARED_BYTES = 4 * 1024 * 1024


class GitContents:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._hunks: dict[Edit, Hunks] = {}
        self._blobs: dict[tuple[str, str], str | None] = {}
        self._kept: dict[str, bytes] = {}
        self._kept_bytes = 0
        self._opaque: set[str] = set()
        self.submodules: set[str] = set()
        """The paths that have no content here, so that none is missed."""
        self.missed = False
        """Set when a file was wanted that the clone lacks."""

    def hunks(self, edits: Collection[Edit]) -> dict[Edit, Hunks]:
        if unread := {edit for edit in edits if edit not in self._hunks and edit.path not in self.submodules}:
            data: dict[str | None, bytes] = {None: b""}
            data.update(self._read({oid for edit in unread for oid in edit[1:] if oid}).items())
            for edit in unread:
                if edit.old in data and edit.new in data:
                    self._hunks[edit] = compare(data[edit.old], data[edit.new])
        found = {edit: self._hunks[edit] for edit in edits if edit in self._hunks}
        if self._kept_bytes > _KEPT_BYTES:
            self._kept, self._hunks, self._kept_bytes = {}, {}, 0
        return found

    def blobs_at(self, places: Collection[tuple[str, str]]) -> dict[tuple[str, str], str | None]:
        if unread := [place for place in places if place not in self._blobs and place[1].isprintable()]:
            self._blobs |= self._repository.objects.ids_at(unread)
        return {place: self._blobs[place] for place in places if place in self._blobs}

    def texts(self, oids: Collection[str]) -> dict[str, Text]:
        return {oid: Text(data) for oid, data in self._read(oids).items()}

    def _read(self, oids: Collection[str]) -> dict[str, bytes]:
        """Text files only, and no huge one."""
        kept = {oid: self._kept[oid] for oid in oids if oid in self._kept}
        if not (wanted := set(oids) - self._opaque - kept.keys()):
            return kept
        try:
            sizes = self._repository.objects.sizes(wanted)
            found = self._repository.objects.blobs(
                o for o, size in sizes.items() if size <= MAX_COMPARED_BYTES
            )
        except GitError:
            sizes, found = {}, {}
        self.missed |= len(sizes) < len(wanted)
        texts = {oid: data for oid, data in found.items() if b"\0" not in data[:_BINARY_PROBE]}
        self._opaque |= sizes.keys() - texts.keys()
        self._kept_bytes += sum(map(len, texts.values()))
        self._kept |= texts
        return kept | texts
