"""From an author's word for a note's type, or its heading, to our category or flag."""

import re
from collections.abc import Mapping, Sequence

from relnotes.features.author_notes.entries import Entry
from relnotes.formats.patterns import lazy_pattern
from relnotes.model.document import FLAGS, Category

# The first that a type holds decides: "Security fixes" are no plain fixes.
_WORDS = {
    "security": r"security|vulnerabilit\w+|cve",
    "breaking": r"(?<!non )break\w*|incompatib\w+|remov\w+|expired"
    r"|upgrade(?: notes)?$|upgrading|migration|compatibility",
    "deprecation": r"deprecat\w+",
    "perf": r"perf|performance|optimi[sz]ations?",
    "docs": r"docs?|documentation",
    "deps": r"deps?|dependenc\w+|vendor\w*",
    "fix": r"bugs?|(?:bug|hot)?fix\w*|regressions?|critical",
    "infra": r"trivial|contrib\w*|internals?|process|packaging|chores?|maintenance|tests?|testing|ci|build"
    r"|refactor\w*|infra\w*|development|tooling|housekeeping",
    "feature": r"feat\w*|add|added|additions?|new|enhance\w+|improve\w+|highlights?|(?:minor|major) changes",
    "other": r"misc\w*|others?|issues|prelude|notes?",
}
_KINDS = {kind: lazy_pattern(rf"\b(?:{words})\b") for kind, words in _WORDS.items()}
_FILLERS = (
    r"change[sd]?|and|api|backwards?|bug|known|minor|notable|updates?|behaviou?r(?:al)?|general|required"
)
_ONLY_A_TYPE = lazy_pattern(rf"(?:(?:{'|'.join(_WORDS.values())}|{_FILLERS})\b ?){{1,4}}")
_ONLY_DEPRECATES = lazy_pattern(
    r"(?is)(?!.*\b(?:removed?|dropp?e?d?|expired|enforced)\b(?<!be removed)).*deprecat|\W*+deprecat"
)
_BUMPS = {"major": "breaking", "minor": "feature", "patch": "fix"}
_FIT_FOR_A_PATCH = ("perf", "deps", "docs", "revert")


def is_type(text: str) -> bool:
    """Whether it says nothing but a type, as "Bug fixes" does and "Fix the oven" does not."""
    return len(text) < 80 and bool(_ONLY_A_TYPE.fullmatch(_plain(text)))


def without_tag(text: str) -> str:
    """Less a type in brackets that opens it, such as `[BUGFIX]`, which a heading now says."""
    tag, found, rest = text.partition("] ")
    return rest if found and tag.startswith("[") and is_type(tag) else text


def kind_of(word: str) -> str | None:
    plain = _plain(word)
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(plain)), None)


class Kinds:
    def __init__(self, categories: Sequence[Category], chosen: Mapping[str, str]) -> None:
        """`chosen` is the setting `notes.types`."""
        self.known = [*FLAGS, *(category.name for category in categories)]
        self._named = {_plain(word): c.name for c in reversed(categories) for word in (c.title, c.name)}
        self._named |= {_plain(word): kind for word, kind in chosen.items()}

    def category(self, entry: Entry, by_rules: str | None) -> str | None:
        """None where the author's word, such as "Changed", leaves it to the rules."""
        kinds = [self._named.get(_plain(word)) or self._guess(word, entry.text) for word in entry.types]
        if entry.bump and not any(kinds):
            fits = entry.bump == "patch" and by_rules in _FIT_FOR_A_PATCH
            kinds = [by_rules if fits else _BUMPS.get(entry.bump)]
        known = [kind for kind in kinds if kind in self.known]
        is_chosen = bool(entry.types) and _plain(entry.types[0]) in self._named
        return min(known, key=lambda kind: kind == "other" and not is_chosen, default=None)

    @staticmethod
    def _guess(word: str, text: str) -> str | None:
        kind = kind_of(word)
        # Towncrier's `removal` is headed "Deprecations and Removals".
        is_either = kind == "breaking" and re.search(
            r"(?i)^removal$|(?<!expired )deprecations?\b|remov.*deprecat", word
        )
        return "deprecation" if is_either and _ONLY_DEPRECATES.match(text) else kind


def _plain(word: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r":\w+:", "", word.lower())))
