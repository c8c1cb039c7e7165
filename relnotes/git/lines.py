"""The lines that commits removed and added."""

import re
from collections.abc import Collection, Sequence

from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import decode_loosely
from relnotes.git.raw_diffs import PATCH, with_first_parents
from relnotes.git.repository import Repository
from relnotes.model.history import Commit

_COMMIT = lazy_pattern(r"^([0-9a-f]{40,64})$", re.MULTILINE)
# More would not fit on a Windows command line, so then every file is read.
_MOST_PATH_CHARS = 20_000


def changed_lines(
    repository: Repository, commits: Sequence[Commit], paths: Collection[str]
) -> dict[str, dict[str, list[str]]]:
    """By sha and then by path, each line with its `-` or `+`. A binary file has none."""
    only = sorted(paths) if sum(map(len, paths)) < _MOST_PATH_CHARS else []
    output = repository.git.run(*PATCH, "-U0", "--no-prefix", "--", *only, stdin=with_first_parents(commits))
    _, *parts = _COMMIT.split(decode_loosely(output))
    found: dict[str, dict[str, list[str]]] = {commit.sha: {} for commit in commits}
    for sha, patch in zip(parts[::2], parts[1::2], strict=True):
        for file in patch.split("\ndiff --git ")[1:]:
            both_names, hunks = file.partition("\n")[0], file.partition("\n@@")[2]
            lines = [line for line in hunks.split("\n")[1:] if line.startswith(("-", "+"))]
            found[sha][both_names[: len(both_names) // 2]] = lines
    return found
