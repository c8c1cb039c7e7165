"""The types that a new note can have, and which of them a contributor means."""

from collections.abc import Mapping

from relnotes.errors import InputError
from relnotes.features.author_notes.entries import BUMPS
from relnotes.features.author_notes.kinds import kind_of
from relnotes.features.author_notes.settings import Tool
from relnotes.formats.schema import suggest

KEEP_A_CHANGELOG = ("Added", "Changed", "Deprecated", "Removed", "Fixed", "Security")
USUAL_TYPES: Mapping[Tool, tuple[str, ...]] = {
    "towncrier": ("feature", "bugfix", "doc", "removal", "misc"),
    "scriv": KEEP_A_CHANGELOG,
    "changesets": BUMPS,
    "reno": (
        "features",
        "upgrade",
        "deprecations",
        "security",
        "fixes",
        "critical",
        "other",
        "issues",
        "prelude",
    ),
    "changie": KEEP_A_CHANGELOG,
    "chloggen": ("breaking", "deprecation", "enhancement", "new_component", "bug_fix"),
    "hashicorp": (
        "feature",
        "improvement",
        "enhancement",
        "bug",
        "breaking-change",
        "deprecation",
        "security",
        "note",
    ),
    "folder": KEEP_A_CHANGELOG,
}
# What serves where a project has no type of the kind.
_NEXT_BEST = {
    "breaking": ("major", "changed", "change"),
    "feature": ("minor",),
    "fix": ("patch",),
    "deprecation": ("removal", "minor"),
    "security": ("fix", "patch"),
}
_ANYTHING = ("changed", "change", "patch", "other")


def own_type(word: str, types: Mapping[str, str]) -> str:
    """`types` are the project's, each with its heading. `fix` means `bugfix`, `Fixed` or `patch`."""
    kind = kind_of(word)
    by_word = {text.casefold(): name for name in reversed(list(types)) for text in (types[name], name)}
    by_kind = {kind_of(name) or kind_of(types[name]): name for name in reversed(list(types))}
    if found := by_word.get(word.casefold()):
        return found
    if kind:
        for each in (kind, *_NEXT_BEST.get(kind, _ANYTHING)):
            if found := by_word.get(each) or by_kind.get(each):
                return found
    hint = f"{suggest(word, list(types))} Give --type one of {', '.join(types)}."
    raise InputError(f"this project has no type of note like '{word}'", hint=hint)
