"""Which paths may hold notes, by their names alone. Every draft asks, so this costs next to nothing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from relnotes.formats.patterns import lazy_pattern
from relnotes.history.bookkeeping import is_changelog

_FOLDER_WORDS = ("change", "chlog", "news", "fragment", "release", "relnote", "upcoming", "pending", "notes")
_NOT_THE_PROJECTS = lazy_pattern(
    r"(?:^|/)(?:\.relnotes|_*+(?:tests?|fixtures?|testdata|examples?)_*+|node_modules|_?vendor|third.party)/"
)
_FURNITURE = lazy_pattern(
    r"(?i)\.|(?:[0-9_]*+(?:readme|template|example|sample)|index|config|agents|claude|gemini|owners|header"
    r"|changelog|new_fragment|scriv|contributing|license|makefile)(?:\.|$)|.*[._-](?:template|tpl)\b|.*\.(?:j2|jinja2?)$"
)
_WRITTEN = lazy_pattern(r"(?i)[^.]++$|.*\.(?:md|markdown|rst|txt|ya?ml|json)$")
_TELLING_NAME = lazy_pattern(
    r"(?:[0-9]++|\+[^/]*?|[A-Za-z]++-[0-9]++)\.[a-z_-]{3,}+(?:\.[0-9]++)?\.(?:md|rst|txt)$"
    r"|[^/]+\.(?:bugfix|feature|removal|misc)(?:\.[0-9]++)?(?:\.md|\.rst)?$(?<![a-z]\.feature)"
    r"|[0-9]{8}_[0-9]{6}_.*\.(?:md|rst)$"
)
_NUMBERED = lazy_pattern(r"(?:[0-9]++|\+[^/]*?)\.[a-z_-]{3,}+(?:\.|$)")


def may_be_fragments(paths: Iterable[str], declared: Sequence[str]) -> list[str]:
    """`declared` are the folders that the settings name."""
    prefixes = tuple(f"{folder}/" for folder in declared)
    found = (path for path in paths if path.startswith(prefixes) or _is_named_as_fragment(path))
    return [path for path in found if not is_furniture(path)]


@lru_cache(maxsize=2**16)  # `changelog --all` asks about the same paths for every release.
def _is_named_as_fragment(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    words = folder.lower().replace("exchange", "")
    if any(word in words for word in _FOLDER_WORDS):
        named = _WRITTEN.match(name) or _NUMBERED.match(name) or _TELLING_NAME.match(name)
        return bool(named) and _is_own(path)
    may_tell = folder and (name[0] in "+0123456789" or name.count(".") > 1)
    return bool(may_tell and _TELLING_NAME.match(name)) and _is_own(path)


def is_furniture(path: str) -> bool:
    """What a folder of fragments holds besides: its README, template and settings."""
    return bool(_FURNITURE.match(path.rpartition("/")[2]))


def changelogs_among(paths: Iterable[str]) -> list[str]:
    """The project's own, unless they are in AsciiDoc or RDoc, for which there is no reader."""
    return [path for path in paths if is_changelog(path) and _is_own(path) and not path.endswith("doc")]


def _is_own(path: str) -> bool:
    return not _NOT_THE_PROJECTS.search(path)
