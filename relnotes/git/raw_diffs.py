"""Git's raw diffs: which files differ, by mode and id. No blob is read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from relnotes.formats.text import decode_loosely
from relnotes.git.process import as_input
from relnotes.git.repository import TreeFile
from relnotes.model.diffs import Edit
from relnotes.model.history import Commit, Delta

_DIFF = ("diff-tree", "--stdin", "-r", "--root", "--no-renames", "--ignore-submodules=none")
RAW_DIFF = (*_DIFF, "--raw", "-z", "--no-abbrev", "--always")
PATCH = (*_DIFF, "-p", "--no-ext-diff", "--no-textconv")
# Each starts with a commit's sha, or with a line that has two trees'.
_ONE_DIFF = re.compile(rb"([0-9a-f]{40,}+)(?:\0| [0-9a-f]++\n)((?::[^\0]*+\0[^\0]*+\0)*+)")


class FileEdit(NamedTuple):
    path: str
    before: TreeFile | None
    after: TreeFile | None


def with_first_parents(commits: Iterable[Commit]) -> bytes:
    """As `diff-tree` reads them. Given alone, a merge would have no diff."""
    return as_input([" ".join((commit.sha, *commit.parents[:1])) for commit in commits])


def split_diffs(output: bytes) -> list[tuple[str, bytes]]:
    """Each diff in what `RAW_DIFF` printed, after the sha that it starts with."""
    return [(sha.decode(), diff) for sha, diff in _ONE_DIFF.findall(output)]


def parse_file_edits(diff: bytes) -> list[FileEdit]:
    return [
        FileEdit(
            path,
            None if status == "A" else TreeFile(old_mode[1:], old),
            None if status == "D" else TreeFile(new_mode, new),
        )
        for (old_mode, new_mode, old, new, status), path in _rows(diff)
    ]


def parse_delta(diff: bytes) -> Delta:
    """Lighter than `parse_file_edits`, as it is made of every commit."""
    edits, submodules = [], []
    for (old_mode, new_mode, old, new, status), path in _rows(diff):
        edits.append(Edit(path, None if status == "A" else old, None if status == "D" else new))
        if "160000" in (old_mode[1:], new_mode):
            submodules.append(path)
    return Delta(tuple([edit.path for edit in edits]), tuple(edits), tuple(submodules))


def _rows(diff: bytes) -> Iterable[tuple[list[str], str]]:
    fields = decode_loosely(diff).split("\0")
    return zip(map(str.split, fields[::2]), fields[1::2], strict=False)
