"""Arranging a release under Keep a Changelog's headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from relnotes.config.changelog import ChangelogSettings
from relnotes.model.document import Change, Release
from relnotes.model.highlights import Highlight
from relnotes.render.outline import BREAKING, DEPRECATIONS, SECURITY, is_announced

ADDED, CHANGED, DEPRECATED, REMOVED, FIXED = "Added", "Changed", "Deprecated", "Removed", "Fixed"
_ORDER = (ADDED, CHANGED, DEPRECATED, REMOVED, FIXED, SECURITY)
_BY_CATEGORY = {"feature": ADDED, "fix": FIXED}
_CITATION = re.compile(r"(?<=#)[0-9]++|(?<=/pull/)[0-9]++|\b[0-9a-f]{7}")
_REMOVAL = re.compile(r"(?:remove[sd]?|drop(?:s|ped)?|delete[sd]?) ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Bullet:
    text: str
    """Markdown."""
    area: str | None
    breaking: bool
    changes: tuple[Change, ...]
    numbers: tuple[int, ...] = ()
    """Those that a highlight cites and that are no change of this release."""


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    entries: tuple[Bullet, ...]


def group_entries(release: Release, settings: ChangelogSettings) -> list[Group]:
    """The groups that have entries. In each, what breaks comes first, then a person's highlights."""
    grouped: dict[str, list[Bullet]] = {title: [] for title in (*_ORDER, *settings.sections.values())}
    for title, bullet in _bullets(release, settings):
        grouped.setdefault(title, []).append(bullet)
    return [
        Group(title, tuple(sorted(bullets, key=lambda bullet: not bullet.breaking)))
        for title, bullets in grouped.items()
        if bullets
    ]


def cited_ids(markdown: str) -> set[str]:
    """The pull request numbers and short shas in a text."""
    return set(_CITATION.findall(markdown))


def _bullets(release: Release, settings: ChangelogSettings) -> Iterator[tuple[str, Bullet]]:
    announced = [change for change in release.changes if is_announced(release, change)]
    highlights = [highlight for highlight in release.highlights if highlight.wording != "drafted"]
    covered: set[str] = set()
    for highlight in highlights:
        bullet = _highlight_bullet(highlight, announced)
        covered.update(change.id for change in bullet.changes)
        yield _highlight_title(highlight, release, settings), bullet
    only_highlights = bool(highlights) and settings.entries == "highlights"
    for change in announced:
        is_omitted = change.category in settings.omit and not (change.deprecation or change.security)
        if change.id not in covered and (change.breaking or not (only_highlights or is_omitted)):
            yield (
                _change_title(change, settings),
                Bullet(change.summary, change.scope, change.breaking, (change,)),
            )


def _highlight_bullet(highlight: Highlight, announced: Sequence[Change]) -> Bullet:
    cited = set(highlight.numbers)
    changes = tuple(
        change
        for change in announced
        if change.id in highlight.ids or not cited.isdisjoint((change.original, change.number))
    )
    known = {number for change in changes for number in (change.original, change.number)}
    breaking = highlight.section == BREAKING or any(change.breaking for change in changes)
    others = tuple(number for number in highlight.numbers if number not in known)
    return Bullet(highlight.text, highlight.area, breaking, changes, others)


def _highlight_title(highlight: Highlight, release: Release, settings: ChangelogSettings) -> str:
    """A heading of the notes gives way to Keep a Changelog's. One that a person made up stays."""
    titles = {
        **{
            category.title.lower(): _category_title(category.name, settings)
            for category in release.categories
        },
        **{category.name: _category_title(category.name, settings) for category in release.categories},
        **{title.lower(): title for title in _ORDER},
        BREAKING.lower(): REMOVED if _REMOVAL.match(highlight.text) else CHANGED,
        DEPRECATIONS.lower(): DEPRECATED,
    }
    return titles.get(highlight.section.lower(), highlight.section)


def _change_title(change: Change, settings: ChangelogSettings) -> str:
    if change.security:
        return SECURITY
    if _REMOVAL.match(change.summary) and (change.breaking or change.category in ("feature", "other")):
        return REMOVED
    if change.deprecation:
        return DEPRECATED
    return CHANGED if change.breaking else _category_title(change.category, settings)


def _category_title(category: str, settings: ChangelogSettings) -> str:
    return settings.sections.get(category) or _BY_CATEGORY.get(category, CHANGED)
