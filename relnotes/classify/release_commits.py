"""Telling a commit that only cuts a release from one that has work in it too."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from relnotes.formats.patterns import lazy_pattern
from relnotes.history.bookkeeping import records_releases

Lines = Mapping[str, Sequence[str]]
"""By path, the lines that were changed, each with its `-` or `+`."""

_VERSION = lazy_pattern(r"[0-9]++(?:\.[0-9]++)++")
_VERSION_FILE = lazy_pattern(r"(?:^|/)(?:_*+version_*+|__about__)(?:\.\w++){0,2}$", re.IGNORECASE)
_MANIFEST = lazy_pattern(
    r"(?:^|/)(?:package\.json|lerna\.json|Cargo\.toml|pyproject\.toml|setup\.(?:py|cfg)|meson\.build|CMakeLists\.txt"
    r"|gradle\.properties|build\.gradle(?:\.kts)?|pom\.xml|Chart\.yaml|mix\.exs|pubspec\.yaml|[^/]*\.(?:gemspec|csproj))$"
)
_BUILT = lazy_pattern(r"(?:^|/)(?:dist|generated)/|\.min\.js$", re.IGNORECASE)
_CODE = lazy_pattern(
    r"\.(?:c|cc|cpp|cxx|cs|css|cu|cuh|dart|erl|exs?|f90|go|h|hpp|hs|java|jl|[cm]?[jt]sx?|kt|lua|mm?|php|pl|py|pyx|r|rb|rs"
    r"|scala|scss|sh|sql|svelte|swift|tf|vue|zig)$",
    re.IGNORECASE,
)
_OWN_VERSION = lazy_pattern(r"""\+[ \t]{0,4}+["<]?_*+version(?:_?name)?_*+"?\s*+[:=>]""", re.IGNORECASE)
_HEADING = lazy_pattern(r"\+(?![-*+ ])")
_FIGURES = lazy_pattern(r"[0-9a-f]{7,}+|[0-9][\w.+-]*+|\s++")
# A comment, or the setting of a constant such as `ISRELEASED` or `version_info`.
_NO_WORK = lazy_pattern(
    r"[-+]\s*+(?:$|#(?![a-z\[])|//|/?\*|\.\. )|[-+][^(=]*?(?:version|release|codename)\w*+[^(=]*+=(?!=)",
    re.IGNORECASE,
)
_MOST_FILES = 100


class ReleaseDiff(NamedTuple):
    work: tuple[str, ...]
    """The source files in which more than a version changed."""
    sets_version: bool
    """Whether it gives the project itself, and not a dependency, the version that its title names."""


def files_to_read(
    paths: Sequence[str], is_unshipped: Callable[[str], bool], *, own_version: bool
) -> list[str]:
    """Those that may hold work, and with `own_version` those that may state the project's."""
    stating = [path for path in paths if _may_state_version(path)] if own_version else []
    if own_version and not stating:
        return []
    return [*stating[:_MOST_FILES], *[path for path in paths if is_source(path, is_unshipped)][:_MOST_FILES]]


def read_release_diff(title: str, lines: Lines, is_unshipped: Callable[[str], bool]) -> ReleaseDiff:
    work = (path for path, changed in lines.items() if is_source(path, is_unshipped) and _is_work(changed))
    versions = _VERSION.findall(title)
    stated = (
        line
        for path, changed in lines.items()
        for line in changed
        if line[0] == "+" and any(version in line for version in versions)
        if _VERSION_FILE.search(path) or (_HEADING if records_releases(path) else _OWN_VERSION).match(line)
    )
    return ReleaseDiff(tuple(work), any(stated))


def _may_state_version(path: str) -> bool:
    is_package = path.endswith("__init__.py")
    return (
        is_package or records_releases(path) or any(each.search(path) for each in (_MANIFEST, _VERSION_FILE))
    )


def is_source(path: str, is_unshipped: Callable[[str], bool]) -> bool:
    return bool(_CODE.search(path)) and not (
        is_unshipped(path) or any(pattern.search(path) for pattern in (_MANIFEST, _VERSION_FILE, _BUILT))
    )


def _is_work(lines: Sequence[str]) -> bool:
    """Whether anything is left once lines that differ only in their figures have cancelled out."""
    balance: Counter[str] = Counter()
    for line in lines:
        if not _NO_WORK.match(line):
            balance[_FIGURES.sub("", line[1:])] += 1 if line[0] == "+" else -1
    return any(balance.values())
