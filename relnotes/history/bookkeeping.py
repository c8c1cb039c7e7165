"""Telling by their paths the files that are not the product: changelogs, notes, lock files, tests and docs."""

from functools import lru_cache

from relnotes.formats.patterns import lazy_pattern

Declared = tuple[str, ...]
"""The changelogs and the folders of fragments that the settings name, whatever they are called."""

_RECORD = r"change[-_]?logs?|changes|history|news|release[-_]?notes"
_PROSE = r"\.(?:mdx?|markdown|rst|txt|(?:a|ascii|r)doc)"
_CHANGELOG = lazy_pattern(
    rf"(?i)(?:^|/)(?:(?:{_RECORD}|releases|whats[-_]?new|unreleased)(?:[-_.]unreleased)?(?:{_PROSE})?"
    r"|release\.(?:md|rst))$"
)
_RELEASES_PAGE = lazy_pattern(
    r"(?i)(?:^|/)(?:change(?:logs?|s)|releases?(?:[-_]?notes)?|whats[-_]?new)/"
    r"(?:v?[0-9]++(?:\.[0-9x]++){1,2}|dev(?:el)?|latest|next|unreleased)\.(?:md|rst|txt)$"
)
# `CHANGELOG-1.x.md`, `perf-changelog.yaml`, `releases/1.2.0-notes.rst`
_FURTHER_CHANGELOG = lazy_pattern(
    rf"(?i)(?:^|/)(?:(?:{_RECORD})[-_.][\w.-]*{_PROSE}|[\w-]*changelog\.ya?ml"
    rf"|(?:releases?|whats_?new)/[^/]*[0-9]\.[0-9][^/]*{_PROSE})$"
)
# Prose, YAML, or named as `123.bugfix`: a folder called `changes` or `news` may hold source code instead.
_FRAGMENT = lazy_pattern(
    r"(?i)(?:^|/)\.?(?:changes(?:et)?|changelogs?(?:\.d)?|chloggen|news(?:fragments)?|release[-_]?notes"
    rf"|upcoming_changes)/(?:.*/)?(?:[^/]*(?:{_PROSE}|\.ya?ml)"
    r"|(?:[0-9]++|\+[^/]*|[a-z]++-[0-9]++)\.[a-z]{3,}+(?:\.[0-9]++)?)$"
)
_KEPT_BY_TOOLS = lazy_pattern(r"(?i)(?:^|/)(?:[\w.-]+[.-]lock(?:\.json|\.yaml)?|go\.sum|\.mailmap)$")
_TESTS_AND_DOCS = lazy_pattern(
    r"(?:^|/)(?:tests?|testing|testdata|__tests__|spec|docs?|examples?)/|(?:^|/)test_|[._](?:test|spec)\.\w+$"
    r"|Tests?\.\w+$|\.(?:md|rst)$"
)
# Most paths have none of these, and then no pattern is compiled.
_CUES = ("change", "chlog", "history", "new", "release", "lock", "go.sum", ".mailmap")
# `changelog --all` asks about the same paths for every release.
_for_each_path = lru_cache(maxsize=2**16)


@_for_each_path
def is_changelog(path: str) -> bool:
    """One that new entries are written into, or one release's page of it."""
    return _has_a_cue(path) and bool(_CHANGELOG.search(path) or is_a_releases_page(path))


def is_a_releases_page(path: str) -> bool:
    """Of a changelog that has a file for each release."""
    return path.endswith((".md", ".rst", ".txt")) and "/" in path and bool(_RELEASES_PAGE.search(path))


def records_releases(path: str) -> bool:
    """Any changelog: an archived one and a perf changelog too."""
    return is_changelog(path) or (_has_a_cue(path) and bool(_FURTHER_CHANGELOG.search(path)))


def holds_notes(path: str) -> bool:
    """A changelog or a fragment."""
    return _has_a_cue(path) and (records_releases(path) or bool(_FRAGMENT.search(path)))


@_for_each_path
def is_bookkeeping(path: str, declared: Declared = ()) -> bool:
    """Changelogs, fragments and lock files, which each branch keeps in its own way."""
    if any(path == each or path.startswith(f"{each}/") for each in declared):
        return True
    return holds_notes(path) or (_has_a_cue(path) and bool(_KEPT_BY_TOOLS.search(path)))


@_for_each_path
def is_support(path: str, declared: Declared = ()) -> bool:
    """The bookkeeping, and tests and docs, which a pick or a revert often leaves out."""
    return bool(_TESTS_AND_DOCS.search(path)) or is_bookkeeping(path, declared)


def _has_a_cue(path: str) -> bool:
    return any(map(path.lower().__contains__, _CUES))
