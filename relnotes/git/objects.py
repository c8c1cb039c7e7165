"""Reading a repository's objects, many in one call."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import IO, NamedTuple, TypeVar

from relnotes.errors import GitError
from relnotes.git.process import Git, as_input
from relnotes.limits import MAX_FILE_BYTES

T = TypeVar("T")

_SKIPPED_AT_ONCE = 2**20


class GitObject(NamedTuple):
    oid: str
    data: bytes


class Objects:
    def __init__(self, git: Git, is_partial: Callable[[], bool]) -> None:
        self._git, self._is_partial = git, is_partial
        self.missed = False
        """Set once this clone could not give a blob that was asked for."""

    def named(self, names: Sequence[str], *, limit: int = MAX_FILE_BYTES) -> list[GitObject | None]:
        """For each revision, its object if there is one.

        Of one over the `limit`, only a byte more is kept: enough for its reader to refuse it by name.
        """
        if not names:
            return []
        with self._git.streaming("cat-file", "--batch", "--buffer", stdin=as_input(names)) as output:
            return [_next_object(output, limit + 1) for _ in names]

    def blobs(self, oids: Iterable[str], *, limit: int = MAX_FILE_BYTES) -> dict[str, bytes]:
        """Those that a partial clone lacks and cannot fetch are left out."""
        wanted = set(oids)
        found = dict(filter(None, self._of_those_here(wanted, lambda some: self.named(some, limit=limit))))
        self.missed |= len(found) < len(wanted)
        return found

    def sizes(self, oids: Iterable[str]) -> dict[str, int]:
        """Of blobs. Those that a partial clone lacks and cannot fetch are left out."""
        rows = self._of_those_here(
            set(oids), lambda some: self._git.lines("cat-file", "--batch-check", "--buffer", stdin=some)
        )
        return {row[0]: int(row[2]) for row in map(str.split, rows) if row[1] == "blob"}

    def ids_at(self, places: Sequence[tuple[str, str]]) -> dict[tuple[str, str], str | None]:
        """For each commit and path, the blob id; None where that tree has no such file. No blob is read."""
        folders = sorted({(sha, path.rpartition("/")[0]) for sha, path in places})
        trees = dict(zip(folders, self.named([f"{sha}:{folder}" for sha, folder in folders]), strict=True))
        files = {tree: _files_of(tree) for tree in set(trees.values()) if tree}
        found = {}
        for sha, path in places:
            folder, _, name = path.rpartition("/")
            tree = trees[sha, folder]
            oid = files[tree].get(name.encode()) if tree else None
            found[sha, path] = oid.hex() if oid else None
        return found

    def _of_those_here(self, oids: set[str], read: Callable[[list[str]], T]) -> T:
        """Git gives up the whole batch where it cannot fetch one object."""
        try:
            return read(sorted(oids))
        except GitError:
            if not self._is_partial():
                raise
            return read(sorted(oids & self._local))

    @cached_property
    def _local(self) -> set[str]:
        every = ("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
        return set(self._git.lines(*every))


def _next_object(output: IO[bytes], most: int) -> GitObject | None:
    header = output.readline().split()
    if not header or not header[-1].isdigit():
        return None
    size = int(header[-1])
    data = output.read(min(size, most))
    rest = size - len(data) + len(b"\n")
    while rest and (skipped := output.read(min(rest, _SKIPPED_AT_ONCE))):
        rest -= len(skipped)
    return GitObject(header[0].decode(), data)


def _files_of(tree: GitObject) -> dict[bytes, bytes]:
    entries = re.findall(rb"([0-7]{5,6}) ([^\0]+)\0(.{%d})" % (len(tree.oid) // 2), tree.data, re.DOTALL)
    return {name: blob for mode, name, blob in entries if mode != b"40000"}
