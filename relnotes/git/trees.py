"""The files of many commits, and of the work tree, in a fixed number of git calls."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from relnotes.errors import GitError
from relnotes.formats.text import decode_loosely
from relnotes.git.process import as_input
from relnotes.git.raw_diffs import RAW_DIFF, parse_file_edits, split_diffs
from relnotes.git.repository import Repository, TreeFile
from relnotes.model.diffs import Edit, Edits

Files = dict[str, TreeFile]


class TreeDiff(NamedTuple):
    """The files that differ, as each side has them."""

    before: Files
    after: Files

    @property
    def edits(self) -> Edits:
        old, new = ({path: file.oid for path, file in side.items()} for side in self)
        return tuple([Edit(path, old.get(path), new.get(path)) for path in sorted(old | new)])


def diff_trees(repository: Repository, pairs: Sequence[tuple[str | None, str]]) -> list[TreeDiff]:
    """One diff for each pair of commits, older first. None stands before a commit that has no parent."""
    if not pairs:
        return []
    # Git remembers the parents that it is given for a commit, so the trees are named instead.
    trees = repository.git.lines(
        "cat-file",
        "--batch-check=%(objectname)",
        stdin=[f"{sha or new}^{{tree}}" for old, new in pairs for sha in (old, new)],
    )
    if missing := next((tree for tree in trees if tree.endswith(" missing")), None):
        raise GitError(f"the tree of {missing.partition('^')[0][:12]} is missing")
    if not all(old for old, _ in pairs):
        empty = repository.git.lines("hash-object", "-t", "tree", "--stdin")[0]
        trees[::2] = [tree if old else empty for tree, (old, _) in zip(trees[::2], pairs, strict=True)]
    return _diffs(repository, [f"{old} {new}" for old, new in zip(trees[::2], trees[1::2], strict=True)])


@lru_cache(maxsize=1)  # A draft's audit, its pins and its API all ask.
def diff_commits(repository: Repository, old: str, new: str) -> TreeDiff:
    return _diffs(repository, [f"{new} {old}"])[0]


def _diffs(repository: Repository, lines: Sequence[str]) -> list[TreeDiff]:
    output = repository.git.run(*RAW_DIFF, stdin=as_input(lines))
    return [
        TreeDiff({e.path: e.before for e in edits if e.before}, {e.path: e.after for e in edits if e.after})
        for edits in (parse_file_edits(diff) for _, diff in split_diffs(output))
    ]


def list_trees(
    repository: Repository, shas: Sequence[str], wanted: Callable[[str, TreeFile], bool]
) -> list[Files]:
    """The wanted files of each commit."""
    if not shas:
        return []
    trees = [{path: file for path, file in repository.list_files(shas[0]).items() if wanted(path, file)}]
    for diff in diff_trees(repository, list(pairwise(shas))):
        kept = {path: file for path, file in trees[-1].items() if path not in diff.before}
        trees.append(kept | {path: file for path, file in diff.after.items() if wanted(path, file)})
    return trees


def list_work_tree(repository: Repository) -> Files:
    """What the index has, and the new files that git does not ignore. A new file has no oid."""
    files = {}
    for row in repository.git.run("ls-files", "-z", "--others", "--exclude-standard").split(b"\0")[:-1]:
        files[decode_loosely(row)] = TreeFile("100644", "")
    for row in repository.git.run("ls-files", "-z", "--stage").split(b"\0")[:-1]:
        about, _, path = row.partition(b"\t")
        files[decode_loosely(path)] = TreeFile(*about.decode().split()[:2])
    return files


def outside_sparse_checkout(repository: Repository) -> set[str]:
    """The files that the work tree lacks on purpose."""
    rows = repository.git.run("ls-files", "-z", "-t").split(b"\0")
    return {decode_loosely(row[2:]) for row in rows if row.startswith(b"S ")}
