"""Path patterns: `*` stays within a folder, `**` crosses folders, `{a,b}` is either."""

import posixpath
from collections.abc import Callable
from functools import cache

from relnotes.errors import InputError
from relnotes.limits import MAX_BRACE_PATTERNS


@cache
def path_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """A test for paths from the repository's root."""
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.BRACE | glob.FORCEUNIX
    try:
        return glob.compile(patterns, flags=flags, limit=len(patterns) + MAX_BRACE_PATTERNS).match
    except PatternLimitException:
        raise InputError(
            f"the braces in a path pattern give more than the limit of {MAX_BRACE_PATTERNS:,} patterns"
        ) from None


@cache
def tree_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Like `path_matcher`, but a pattern that names a folder takes all that is in it. `!` leaves out."""
    if left_out := tuple(pattern[1:] for pattern in patterns if pattern.startswith("!")):
        taken = tree_matcher(tuple(pattern for pattern in patterns if not pattern.startswith("!")) or ("",))
        return lambda path: taken(path) and not is_within(path, left_out)
    roots = [posixpath.normpath(pattern.strip("/")) for pattern in patterns]
    if "." in roots:
        return lambda _: True
    if set("".join(roots)).isdisjoint("*?[{\\"):
        # Plain folders need no glob library, which is slow to import.
        folders = tuple(f"{root}/" for root in roots)
        return lambda path: f"{path}/".startswith(folders)
    return path_matcher(tuple(each for root in roots for each in (root, f"{root}/**")))


def is_within(path: str, patterns: tuple[str, ...]) -> bool:
    return tree_matcher(patterns)(path)
