"""Walks of history for tracing pull requests, each in a single call."""

from collections.abc import Iterable, Sequence

from relnotes.git.process import Git


def first_parents(git: Git, sha: str, count: int) -> list[str]:
    """A commit and those before it on its own line."""
    return git.lines("rev-list", "--first-parent", f"--max-count={count}", sha, "--")


def common_ancestor(git: Git, shas: Iterable[str]) -> str | None:
    """The latest commit that all of them reach; None where they share none."""
    return git.attempt("merge-base", "--octopus", *sorted(set(shas)))[1].decode().strip() or None


def reach(git: Git, tips: Sequence[str], floor: str | None) -> dict[str, int]:
    """For each commit above `floor`, the tips that reach it: bit `n` stands for `tips[n]`."""
    pending: dict[str, int] = {}
    for place, tip in enumerate(tips):
        pending[tip] = pending.get(tip, 0) | 1 << place
    reached = {}
    for row in git.lines("rev-list", "--topo-order", "--parents", "--stdin", stdin=_above(tips, floor)):
        sha, *parents = row.split()
        reached[sha] = bits = pending.pop(sha)
        for parent in parents:
            pending[parent] = pending.get(parent, 0) | bits
    return reached


def touching(git: Git, paths: Iterable[str], tips: Sequence[str], floor: str | None) -> list[str]:
    """The commits above `floor` that change one of the files."""
    listed = [path for path in sorted(set(paths)) if "\n" not in path]
    if not listed:
        return []
    return git.lines("rev-list", "--full-history", "--stdin", stdin=[*_above(tips, floor), "--", *listed])


def _above(tips: Sequence[str], floor: str | None) -> list[str]:
    return [*tips, f"^{floor}"] if floor else list(tips)
