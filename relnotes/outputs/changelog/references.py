"""The pull requests and commits that a changelog's text names, and the notes that it holds."""

import re
from collections.abc import Callable

from relnotes.features.author_notes.records import AuthorNote
from relnotes.forges.addresses import ANY_REQUEST_PATH
from relnotes.formats.patterns import lazy_pattern
from relnotes.render.filters import Citations

_CITATION = re.compile(
    rf"(?:[#!]|[:{{](?:pr|pull|issue)[:}}]`|{ANY_REQUEST_PATH})([0-9]++)|\b([0-9a-f]{{7}})"
)
_REFERENCE = lazy_pattern(r"\bhttps?://[^\s)]*+|[#!][0-9]++")
_BREAK = lazy_pattern(r"\n[ \t\r]*+(?:\n|[-*+] )")
_WORD = lazy_pattern(r"\w++")
_NUMBER_OR_MARKUP = lazy_pattern(
    # What must stay as it is: an escape, code, a link, an HTML tag, an address.
    r"\\.|(?P<fence>`++|~{3,}+)(?s:.{0,5000}?)(?P=fence)|\[[^\[\]]*+\](?:\([^()]*+\))?|<[A-Za-z/!][^<>]*+>|://\S*+"
    r"|(?<![\w/&!#])(?P<sign>[#!])(?P<number>[1-9][0-9]{0,8})(?!\w)"
)


def cited_ids(markdown: str) -> set[str]:
    """The pull request numbers and short shas in a text."""
    return {number or sha for number, sha in _CITATION.findall(markdown)}


def told_in(text: str) -> Callable[[AuthorNote], bool]:
    """Whether the text has a note's first paragraph, however it is wrapped and whatever it cites."""
    told = set(map(_words, _BREAK.split(text))) - {""}
    return lambda note: any(_words(_BREAK.split(each)[0]) in told for each in (note.text, note.rst or ""))


def holding(body: str) -> Callable[[str], bool]:
    """Whether each line of a text is somewhere in the body, word for word."""
    words = _words(body)
    return lambda text: all(_words(line) in words for line in text.split("\n"))


def _words(text: str) -> str:
    return " ".join(_WORD.findall(_REFERENCE.sub("", text)))


def with_links(markdown: str, citations: Citations) -> str:
    """Make a link of each bare `#22`, which GitHub does not do in a repository's files."""
    if citations.sign not in markdown:
        return markdown
    return _NUMBER_OR_MARKUP.sub(
        lambda found: citations.pr(int(found["number"])) if found["sign"] == citations.sign else found[0],
        markdown,
    )
