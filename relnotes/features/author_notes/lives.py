"""Following each fragment from the commit that added it, through edits and renames."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from relnotes.features.author_notes.entries import likeness, words
from relnotes.git.raw_diffs import FileEdit
from relnotes.git.repository import TreeFile

# What stays of a name when it is changed: reno's identity, or a number.
_IDENTITY = re.compile(r"[0-9a-f]{16}(?=\.ya?ml$)|^[0-9]++(?=\.[a-z])")
_SAME_TEXT = 0.6
_MOST_COMPARISONS = 40_000


@dataclass(slots=True)
class Life:
    path: str
    file: TreeFile
    added_by: str | None
    deleted_by: str | None = None


def follow(
    commits: Mapping[str, list[FileEdit]], text_of: Callable[[TreeFile], str], consumers: Collection[str] = ()
) -> list[Life]:
    """An edit of a fragment that is older than these commits starts no life, and nor does its renaming.

    `consumers` wrote what they deleted into a changelog, so a note of theirs that is only alike is a new one.
    """
    lives: list[Life] = []
    alive: dict[str, Life] = {}
    for sha, edits in commits.items():
        deleted = {edit.path: edit for edit in edits if not edit.after}
        least = 1 if sha in consumers else _SAME_TEXT
        renamed = _renames([edit for edit in edits if not edit.before], deleted, text_of, least)
        for edit in edits:
            if not edit.after:
                continue
            origin = edit if edit.before else renamed.get(edit.path)
            if life := alive.pop((origin or edit).path, None):
                life.path, life.file = edit.path, edit.after
            elif not origin:
                lives.append(life := Life(edit.path, edit.after, sha))
            if life:
                alive[edit.path] = life
        for path in deleted:
            if life := alive.pop(path, None):
                life.deleted_by = sha
    return lives


def _renames(
    added: Sequence[FileEdit],
    deleted: Mapping[str, FileEdit],
    text_of: Callable[[TreeFile], str],
    least: float,
) -> dict[str, FileEdit]:
    """For an added path, the deletion that it takes up. Among very many, a name or text must be the same."""

    @cache
    def marks(edit: FileEdit) -> tuple[str, frozenset[str]]:
        name, file = posixpath.basename(edit.path), edit.after or edit.before
        text = text_of(file) if file else ""
        return found[0] if (found := _IDENTITY.search(name)) else name, words(text)

    def score(one: FileEdit, other: FileEdit) -> float:
        return (marks(one)[0] == marks(other)[0]) + likeness(marks(one)[1], marks(other)[1])

    if not added or not deleted:
        return {}
    alike = defaultdict(list)
    for edit in deleted.values():
        for mark in marks(edit):
            alike[mark].append(edit)
    are_few = len(added) * len(deleted) <= _MOST_COMPARISONS
    renames, free = {}, dict(deleted)
    for edit in added:
        near = free.values() if are_few else (e for m in marks(edit) for e in alike[m] if e.path in free)
        best = max(near, key=partial(score, edit), default=None)
        if best and score(edit, best) >= least:
            renames[edit.path] = free.pop(best.path)
    return renames
