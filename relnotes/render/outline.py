"""Arranging a release's changes under headings."""

from dataclasses import dataclass

from relnotes.model.document import Change, Release

BREAKING = "Breaking Changes"
DEPRECATIONS = "Deprecations"
SECURITY = "Security"


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    changes: tuple[Change, ...]


def is_announced(release: Release, change: Change) -> bool:
    return change.status == "listed" or (change.status == "shipped" and release.style.shipped != "omit")


def section_of(release: Release, change: Change) -> str | None:
    if not is_announced(release, change):
        return None
    if change.breaking:
        return BREAKING
    if change.deprecation:
        return DEPRECATIONS
    if change.security:
        return SECURITY
    titles = (category.title for category in release.categories if category.name == change.category)
    return next(titles, change.category.title())


def sections(release: Release, shape: str) -> list[Section]:
    """Those that have changes, in order. A patch is about its fixes, so they lead."""
    leading = [
        category.title for category in release.categories if shape == "patch" and category.name == "fix"
    ]
    titles = (
        BREAKING,
        DEPRECATIONS,
        SECURITY,
        *leading,
        *(category.title for category in release.categories),
    )
    grouped: dict[str, list[Change]] = {title: [] for title in titles}
    for change in release.changes:
        if title := section_of(release, change):
            grouped.setdefault(title, []).append(change)
    return [Section(title, tuple(changes)) for title, changes in grouped.items() if changes]
