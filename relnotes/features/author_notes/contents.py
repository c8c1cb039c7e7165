"""What fragments say: their files, fetched in one batch and read within the limits."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from itertools import accumulate

from relnotes.errors import InputError
from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.lives import Life
from relnotes.formats.text import decode_file, decode_loosely, over_the_limit
from relnotes.git.repository import Repository, TreeFile
from relnotes.limits import MAX_NOTE_BYTES, MAX_NOTE_EXPANSION_CHARS, MAX_RELEASE_NOTES_BYTES

_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_MOST_LINKS = 8


class Contents:
    def __init__(self, repository: Repository, files: Iterable[TreeFile]) -> None:
        sizes = self._sizes = repository.objects.sizes(file.oid for file in files)
        # The smallest first, so that huge ones do not crowd out the others.
        oids = sorted(
            (oid for oid in sizes if sizes[oid] <= MAX_NOTE_BYTES), key=lambda oid: (sizes[oid], oid)
        )
        fitting = sum(total <= MAX_RELEASE_NOTES_BYTES for total in accumulate(sizes[oid] for oid in oids))
        self._blobs, self._unfetched = repository.objects.blobs(oids[:fitting]), set(oids[fitting:])
        self._room = MAX_RELEASE_NOTES_BYTES
        self.left_out: list[str] = []
        """The paths for which the release had no room."""

    def text(self, file: TreeFile) -> str:
        """Good enough to compare by."""
        return decode_loosely(self._blobs.get(file.oid, b""))

    def entries(self, life: Life, layout: Layout, fragments: Mapping[str, TreeFile]) -> list[Entry]:
        """Copies and links share a blob, but each takes its time, and so its room."""
        oid = self._behind_links(life, fragments).oid
        size = self._sizes.get(oid, 0)
        if size > MAX_NOTE_BYTES:
            raise InputError(f"the file {over_the_limit(MAX_NOTE_BYTES)}")
        if oid in self._unfetched or size > self._room:
            self.left_out.append(life.path)
            return []
        if oid not in self._blobs:
            raise InputError("this clone lacks the file")
        self._room -= size
        return read_fragment(self._blobs[oid], life.path, layout)

    def _behind_links(self, life: Life, fragments: Mapping[str, TreeFile]) -> TreeFile:
        """A symbolic link gives its note a further number or type. It is followed only to another fragment."""
        path, file = life.path, life.file
        for _ in range(_MOST_LINKS):
            if not file.is_link or file.oid not in self._blobs:
                return file
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), self.text(file).strip()))
            if path not in fragments:
                break
            file = fragments[path]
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
