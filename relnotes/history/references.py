"""Pull request numbers in text."""

import re

from relnotes.forges.addresses import ANY_REQUEST_PATH, ISSUE_PATH
from relnotes.formats.patterns import lazy_pattern
from relnotes.limits import MAX_PR_NUMBER

_REFERENCE = lazy_pattern(
    rf"(?:https?://[^/\s]++/(?P<linked>[\w.-]++(?:/[\w.-]++)+?)(?:{ANY_REQUEST_PATH}|{ISSUE_PATH})"
    r"|(?<![\w./-])(?:(?P<named>[\w.-]++(?:/[\w.-]++)*+)?[#!]|GH-)"
    r"|(?<![\w./#!-]))(?P<number>[0-9]{1,10}+)(?!\w|\.[0-9])",
    re.IGNORECASE,
)
_CLOSING = lazy_pattern(
    r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? (?:[\w./-]*+#|GH-|https?://\S+?/issues/)[0-9]++",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    r"\((?:(?P<slug>[\w.-]+/[\w.-]+)?#|GH-)(?P<number>[0-9]{1,10})\)\.?"
    r"(?P<directive>(?: \[(?:(?:skip|no)[ -][\w -]++|\w++ skip)\])*+)$",
    re.IGNORECASE,
)


def find_numbers(text: str, slug: str | None) -> tuple[list[int], list[int]]:
    """The numbers that are ours, and those that may be: they name a repository, and ours is not known."""
    ours, unsure = [], []
    for match in _REFERENCE.finditer(text):
        number, repository = int(match["number"]), (match["linked"] or match["named"] or "").lower()
        if not 0 < number <= MAX_PR_NUMBER:
            continue
        if repository in ("", "pr") or (slug and repository == slug.lower()):
            ours.append(number)
        elif slug is None and "/" in repository:
            unsure.append(number)
    return ours, unsure


def closed_issues(text: str, slug: str | None) -> tuple[int, ...]:
    """Those that a keyword such as "Fixes" closes, less another repository's."""
    ours, unsure = find_numbers("\n".join(_CLOSING.findall(text)), slug)
    return (*ours, *unsure)


def split_number(subject: str, slug: str | None) -> tuple[str, int | None]:
    """Part a squash commit's subject into its title and its last `(#N)`."""
    match = _TRAILING.search(subject, max(0, subject.rfind("(")))
    if not match or not 0 < int(match["number"]) <= MAX_PR_NUMBER:
        return subject, None
    if match["slug"] and match["slug"].lower() != (slug or "").lower():
        return subject, None
    return (subject[: match.start()].rstrip() or subject) + (match["directive"] or ""), int(match["number"])
