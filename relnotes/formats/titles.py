"""The titles of commits and pull requests, before any rule reads them."""

from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import without_controls
from relnotes.limits import MAX_TITLE_CHARS

_KEPT_TAIL = 40
_PREFIX = r"(?:\w++(?:\(.*\))?: )?"
_RELEASE = lazy_pattern(
    # "kestrel 1.2", "v1.2.0 (2024-03-01)"
    r"(?i)^(?:\S++ )?v?[0-9]++\.[0-9][\w.+-]*+(?: release)?$|^v?[0-9]++\.[0-9]++\.[0-9]"
    # "Release", but not "Release the lock"
    rf"|^{_PREFIX}(?:pre-?)?release\b(?! (?!v?[0-9]|for |candidate|prep)[a-z])"
    r"|\bprepare\b.*\brelease\b|^\w++\(release\)"
    rf"|^{_PREFIX}(?:bump (?:the )?versions?$|version (?:bump|packages))|\bbump to v?[0-9]++\.[0-9]"
    # "Update the changelog for 1.2", "Start 1.3 development"
    r"|\b(?:(?:pre-?)?releas\w++|version|prepar\w++|prep|publish|cut|changelog|notes|news)\b"
    r".{0,40}?(?<![\w.])v?[0-9]++\.[0-9]|[0-9]\.[0-9]\S*+ (?:release|changelog|development)"
)
# A version under one of these is some other program's, as in "fix: accept version 1.1 of the protocol".
_OTHER_WORK = lazy_pattern(
    r"(?i)(?:feat(?:ure)?|(?:bug)?fix|perf|deps)[(!:]|\w++\(deps"
    rf"|{_PREFIX}(?:support|drop|require|upgrade|pin|use|allow) "
)


def one_line(text: str) -> str:
    """Flatten a title. One that is too long is cut in the middle, as its number is at the end."""
    line = " ".join((text if text.isprintable() else without_controls(text)).split())
    if len(line) <= MAX_TITLE_CHARS:
        return line
    return f"{line[: MAX_TITLE_CHARS - _KEPT_TAIL - 1]}…{line[-_KEPT_TAIL:]}"


def is_release_title(title: str) -> bool:
    """Whether it says that a release is being cut. Whether that is all that it does is for its diff to show."""
    lowered = title.lower()
    has_a_cue = "." in lowered or "release" in lowered or "version" in lowered
    return has_a_cue and bool(_RELEASE.search(title)) and not _OTHER_WORK.match(title)
