"""The kinds of review item: how urgent each is, and which rulings answer it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from relnotes.model.document import ReviewItem

BREAKING_IN_PATCH = "breaking-in-patch"
MAYBE_BREAKING = "maybe-breaking"
MAYBE_SECURITY = "maybe-security"
MAYBE_DEPRECATED = "maybe-deprecated"
AFFECTS_USERS = "affects-users"
GUESSED_SECTION = "guessed-section"
DOUBTFUL_MATCH = "doubtful-match"

WORDED = "worded"
"""Stands for a ruling where a person's bullet or headline cites the change."""
PLACED = "placed"
"""Likewise, where a person wrote or moved its bullet."""


class _Kind(NamedTuple):
    code: str
    answers: tuple[str, ...] | None = None
    """The keys of a ruling that close it. With None, any does."""


# Most urgent first. A code that is not here comes last, and any ruling closes it.
_KINDS = (
    _Kind(BREAKING_IN_PATCH, ("breaking",)),
    _Kind(MAYBE_BREAKING, ("breaking", "deprecation", "upgrade")),
    _Kind(MAYBE_SECURITY, ("security",)),
    _Kind(MAYBE_DEPRECATED, ("breaking", "deprecation", "upgrade")),
    _Kind(AFFECTS_USERS, ("breaking", "deprecation", "upgrade", "summary", WORDED)),
    _Kind(GUESSED_SECTION, ("category", PLACED)),
    _Kind(DOUBTFUL_MATCH, ("original", "reverts", "shipped")),
)
_PLACES = {kind.code: place for place, kind in enumerate(_KINDS)}


def by_urgency(items: Iterable[ReviewItem]) -> tuple[ReviewItem, ...]:
    """Items of one kind keep their order."""
    return tuple(sorted(dict.fromkeys(items), key=lambda item: _PLACES.get(item.code, len(_KINDS))))


def is_answered(item: ReviewItem, keys: Collection[str]) -> bool:
    """Whether a ruling with these `keys` decides what the item asks."""
    answers = _KINDS[_PLACES[item.code]].answers if item.code in _PLACES else None
    return bool(keys) if answers is None else any(key in keys for key in answers)


def dismissal(item: ReviewItem) -> str:
    """The entry under a curation file's own `dismiss` that closes this item and no other."""
    return " ".join(f"{item.code} {item.subject or item.message}".split())
