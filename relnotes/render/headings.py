"""The headings of the notes: which one a change belongs under, and their order."""

from collections.abc import Iterable

from relnotes.model.document import Change, Highlight, Release, citing

BREAKING = "Breaking Changes"
DEPRECATIONS = "Deprecations"
SECURITY = "Security"
UPGRADES = "Upgrade Notes"
HEADLINES = "Headlines"
ON_TOP = (BREAKING, UPGRADES, DEPRECATIONS, SECURITY)
FLAG_HEADINGS = {"breaking": BREAKING, "deprecation": DEPRECATIONS, "security": SECURITY}


def shape_of(release: Release) -> str:
    return "patch" if release.kind in ("patch", "post") else "full"


def top_heading(change: Change) -> str | None:
    if change.breaking:
        return BREAKING
    return DEPRECATIONS if change.deprecation else SECURITY if change.security else None


def title_of(release: Release, category: str) -> str:
    for each in release.categories:
        if each.name == category:
            return each.title
    return category.title()


def heading_of(release: Release, change: Change) -> str:
    """Where it belongs unless a bullet takes it elsewhere."""
    return top_heading(change) or title_of(release, change.category)


def is_large(release: Release) -> bool:
    """Whether it has too many changes for each to get a bullet."""
    return sum(change.status == "listed" for change in release.changes) > release.style.small_release


def own_bullet(release: Release, change: Change) -> Highlight:
    """A change's own line, under its own heading."""
    return citing([change], section=heading_of(release, change), text=change.summary, area=change.scope)


def in_order(release: Release, shape: str, chosen: Iterable[str], others: Iterable[str]) -> list[str]:
    """The `chosen` headings in their own order, and the `others` in their usual places among them."""
    # A patch is about its fixes, so they lead.
    categories = sorted(release.categories, key=lambda category: (shape, category.name) != ("patch", "fix"))
    usual = list(dict.fromkeys((*ON_TOP, *(category.title for category in categories))))
    titles = list(dict.fromkeys(chosen))
    for title in dict.fromkeys(others):
        if title not in titles:
            later = usual[usual.index(title) + 1 :] if title in usual else []
            titles.insert(next((at for at, other in enumerate(titles) if other in later), len(titles)), title)
    return sorted(titles, key=lambda title: ON_TOP.index(title) if title in ON_TOP else len(ON_TOP))


def by_section(
    release: Release, highlights: Iterable[Highlight], chosen: Iterable[str] = ()
) -> list[Highlight]:
    """In the order that they print."""
    highlights = list(highlights)
    titles = in_order(release, shape_of(release), chosen, (highlight.section for highlight in highlights))
    return sorted(highlights, key=lambda highlight: titles.index(highlight.section))
