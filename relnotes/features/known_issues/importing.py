"""Telling the published issues that the ledger lacks from those that it has, perhaps in other words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from relnotes.features.known_issues.entries import Item, as_issue, words_of
from relnotes.features.known_issues.schema import Issue
from relnotes.features.known_issues.status import Tracked
from relnotes.features.known_issues.wording import describe
from relnotes.model.versions import Tag


def new_issues(items: Sequence[Item], since: Tag, ledger: Sequence[Tracked]) -> list[Issue]:
    """The entries for those items that the ledger lacks, each with a free id."""
    ids = {each.issue.id for each in ledger}
    issues = []
    for issue in _lacking(list(dict.fromkeys(as_issue(item, since) for item in items)), since, ledger):
        names = (issue.id if n == 1 else f"{issue.id}-{n}" for n in count(1))
        ids.add(free := next(name for name in names if name not in ids))
        issues.append(replace(issue, id=free))
    return issues


def _lacking(issues: list[Issue], since: Tag, ledger: Sequence[Tracked]) -> list[Issue]:
    """An entry of the ledger stands for one published issue only, as several may share a lead-in."""
    known = [_Marks.of(each.issue) for each in ledger]
    places = defaultdict(list)
    for place, marks in enumerate(known):
        for mark in filter(None, marks):
            places[mark].append(place)
    pairs = []
    for at, ours in enumerate(map(_Marks.of, issues)):
        for place in sorted({place for mark in ours for place in places.get(mark, ())}):
            is_same_release = since in (ledger[place].since, ledger[place].announced)
            if (likeness := _likeness(ours, known[place], is_same_release)) is not None:
                pairs.append((-likeness, at, place))
    matched, taken = set(), set()
    for _, at, place in sorted(pairs):
        if at not in matched and place not in taken:
            matched.add(at)
            taken.add(place)
    return [issue for at, issue in enumerate(issues) if at not in matched]


class _Marks(NamedTuple):
    """Two tellings of one issue share at least one of these."""

    id: str
    title: tuple[str, ...]
    words: frozenset[str]

    @classmethod
    def of(cls, issue: Issue) -> "_Marks":
        words = words_of(describe(issue, target_is_version=False))
        return cls(issue.id, tuple(words_of(issue.title)), frozenset(words))


def _likeness(ours: _Marks, theirs: _Marks, is_same_release: bool) -> float | None:
    """Higher for a surer match; None for another issue.

    The entry may have been reworded since. But a lead-in such as `Router:` may head a new issue in each release.
    """
    same_name = ours.id == theirs.id or ours.title == theirs.title
    shared = len(ours.words & theirs.words) / max(1, len(ours.words | theirs.words))
    if is_same_release:
        is_same = same_name or shared == 1
    else:
        is_same = same_name and (not ours.words or not theirs.words or shared > 0.5)
    return same_name + shared if is_same else None
