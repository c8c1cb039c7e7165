"""What many commits did to a few files or folders, in one git call."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from relnotes.formats.text import decode_loosely
from relnotes.git.process import as_input
from relnotes.git.raw_diffs import PATCH, RAW_DIFF, FileEdit, parse_file_edits, split_diffs
from relnotes.git.repository import Repository


class LineEdit(NamedTuple):
    removed: list[str]
    added: list[str]


def file_edits(
    repository: Repository, shas: Sequence[str], paths: Sequence[str]
) -> dict[str, list[FileEdit]]:
    """By commit, in the order given. A merge has none."""
    if not shas:
        return {}
    output = repository.git.run(*RAW_DIFF, "--", *paths, stdin=as_input(shas))
    return {sha: parse_file_edits(diff) for sha, diff in split_diffs(output) if diff}


def commits_touching(
    repository: Repository, revisions: Sequence[str], paths: Sequence[str], *, most: int
) -> list[str]:
    """The newest `most` of them, oldest first."""
    options = ("--no-merges", "--full-history", "--topo-order", "--reverse", f"--max-count={most}")
    return repository.git.lines("rev-list", *options, *revisions, "--", *paths)


def line_edits(repository: Repository, shas: Sequence[str], path: str) -> Iterator[tuple[str, LineEdit]]:
    """By commit, in the order given. A merge has none."""
    output = repository.git.run(*PATCH, "-U0", "--text", "--", path, stdin=as_input(shas)) if shas else b""
    parts = re.split(rb"(?m)^([0-9a-f]{40,64})\n", output)
    for sha, patch in zip(parts[1::2], parts[2::2], strict=True):
        lines = patch.partition(b"\n@@")[2].split(b"\n")
        removed, added = (
            [text for line in lines if line[:1] == sign for text in _texts(line[1:])] for sign in (b"-", b"+")
        )
        yield sha.decode(), LineEdit(removed, added)


def _texts(line: bytes) -> list[str]:
    """Git ends a line only at LF, and in UTF-16 leaves the other half of that character to the next line."""
    text = line[len(line) % 2 :].decode("utf-16-le", "replace") if b"\0" in line else decode_loosely(line)
    return text.removesuffix("\r").split("\r")
