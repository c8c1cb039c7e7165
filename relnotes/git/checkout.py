"""What a commit or the work tree holds, and how it differs from a merge base."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from relnotes.errors import GitError, InputError
from relnotes.git.process import as_input
from relnotes.git.repository import Repository, TreeFile
from relnotes.limits import MAX_CHANGELOG_BYTES


class CommitFiles:
    def __init__(self, repository: Repository, sha: str) -> None:
        self._repository = repository
        self.sha = sha

    @cached_property
    def files(self) -> dict[str, TreeFile]:
        return self._repository.list_files(self.sha)

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Those of the paths that are plain files here."""
        found = {path: file for path in paths if (file := self.files.get(path))}
        oids = {path: file.oid for path, file in found.items() if not (file.is_link or file.is_submodule)}
        blobs = _all_blobs(self._repository, oids)
        return {path: blobs[oid] for path, oid in oids.items()}

    def changed_since(self, base: "CommitFiles") -> list[str]:
        return sorted(
            path for path in self.files | base.files if self.files.get(path) != base.files.get(path)
        )


def read_versions(repository: Repository, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
    """For each (commit, path) that exists, its bytes, in two calls however many there are."""
    pairs = [pair for pair in dict.fromkeys(wanted) if "\n" not in pair[1]]
    if not pairs:
        return {}
    names = as_input([f"{sha}:{path}" for sha, path in pairs])
    rows = repository.git.run("cat-file", "--batch-check=%(objectname) %(objecttype)", stdin=names)
    found = {pair: row.split() for pair, row in zip(pairs, rows.split(b"\n"), strict=False)}
    oids = {pair: row[0].decode() for pair, row in found.items() if row[-1] == b"blob"}
    if repository.is_partial:
        # There, git calls a blob that it may not fetch missing, like a file that never was.
        absent = [pair for pair in pairs if pair not in oids]
        oids |= {pair: file.oid for pair in absent for file in repository.list_files(*pair).values()}
    blobs = _all_blobs(repository, {f"{path} at {sha[:12]}": oid for (sha, path), oid in oids.items()})
    return {pair: blobs[oid] for pair, oid in oids.items()}


def _all_blobs(repository: Repository, oids: dict[str, str]) -> dict[str, bytes]:
    blobs = repository.objects.blobs(oids.values(), limit=MAX_CHANGELOG_BYTES)
    for name, oid in oids.items():
        if oid not in blobs:
            raise GitError(
                f"cannot read {name}", hint="This partial clone lacks it, and cannot fetch it now."
            )
    return blobs


def work_tree_changes(repository: Repository, base: str) -> list[str]:
    """The tracked paths whose content differs from `base`, whether committed, staged or neither."""
    # Counting lines makes git compare content, where it would otherwise trust a changed time stamp.
    options = (
        "--numstat",
        "-z",
        "--no-renames",
        "--no-ext-diff",
        "--no-textconv",
        "--ignore-submodules=dirty",
    )
    rows = repository.git.run("diff-index", *options, base, "--").split(b"\0")[:-1]
    return [os.fsdecode(row.split(b"\t", 2)[2]) for row in rows]


def untracked_files(repository: Repository) -> list[str]:
    output = repository.git.run("ls-files", "-z", "--others", "--exclude-standard")
    return [os.fsdecode(path) for path in output.split(b"\0")[:-1]]


def converts_line_ends(repository: Repository, path: str, data: bytes) -> bool:
    """Whether `data` has CRLF only because git checks this path out so, and would commit it with LF."""
    if b"\r\n" not in data:
        return False
    sample = b"line\r\n"
    hashes = (
        repository.git.run("hash-object", "--stdin", option, stdin=sample)
        for option in (f"--path={path}", "--no-filters")
    )
    return len(set(hashes)) == 2


def place_in_work_tree(repository: Repository, path: str) -> Path:
    root = repository.work_tree
    if root is None:
        raise InputError("this needs a work tree, and the repository is bare", hint="Run it in a checkout.")
    if Path(os.path.realpath(root / path)) != root / path or (root / path).is_symlink():
        raise InputError(
            "the file is behind a symbolic link", file=path, hint="Set perf.file to the file itself."
        )
    return root / path
