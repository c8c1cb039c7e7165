"""A merge or rebase under way, and the settings that give git a merge driver."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from relnotes.git.repository import Repository

_MERGED_HEAD = re.compile(r"GITHEAD_([0-9a-f]{40,64})")
_SHA = re.compile(r"^[0-9a-f]{40,64}$", re.MULTILINE)


def merged_heads(repository: Repository, environment: Mapping[str, str]) -> list[str]:
    """The commits being merged into HEAD. A driver runs before MERGE_HEAD is written, and is told them."""
    told = [match[1] for name in environment if (match := _MERGED_HEAD.fullmatch(name))]
    return told or _shas_in(repository.git_dir / "MERGE_HEAD")


def rebase_target(repository: Repository) -> str | None:
    folders = ("rebase-merge", "rebase-apply")
    return next((sha for name in folders for sha in _shas_in(repository.git_dir / name / "onto")), None)


def _shas_in(path: Path) -> list[str]:
    try:
        return _SHA.findall(path.read_text(encoding="ascii", errors="replace"))
    except OSError:
        return []


def conflict_stages(repository: Repository) -> dict[str, dict[int, bytes]]:
    """For each unmerged file, its versions: 1 is the base, 2 ours and 3 theirs."""
    oids: dict[tuple[str, int], str] = {}
    for row in repository.git.run("ls-files", "--unmerged", "-z").split(b"\0")[:-1]:
        about, _, path = row.partition(b"\t")
        mode, oid, stage = about.decode().split()
        if mode.startswith("100"):
            oids[os.fsdecode(path), int(stage)] = oid
    blobs = repository.objects.blobs(oids.values())
    stages: dict[str, dict[int, bytes]] = {}
    for (name, number), oid in oids.items():
        if oid in blobs:
            stages.setdefault(name, {})[number] = blobs[oid]
    return stages


def mark_resolved(repository: Repository, path: str) -> None:
    repository.git.run("update-index", "--add", "--", path)


def shared_file(repository: Repository, name: str) -> Path:
    """A file of the git directory that all of a clone's work trees share."""
    output = repository.git.run("rev-parse", "--git-path", name)
    return (repository.work_tree or repository.git_dir) / os.fsdecode(output).removesuffix("\n")


def local_setting(repository: Repository, key: str) -> str | None:
    status, output, _ = repository.git.attempt("config", "--local", "--get", key)
    return None if status else os.fsdecode(output).removesuffix("\n")


def set_local_setting(repository: Repository, key: str, value: str) -> None:
    repository.git.run("config", "--local", "--replace-all", key, value)
