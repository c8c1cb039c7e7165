"""The entries of a changelog's sections that are not released yet."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.items import Heading, Item, definitions_in, split_items
from relnotes.features.author_notes.kinds import is_type
from relnotes.formats.markup import Markup, markup_in
from relnotes.model.versions import Tag, parse_tag

_UNRELEASED = re.compile(
    r"(?i)\b(?:unreleased|upcoming|not (?:yet )?released|(?:in|under) development|next (?:release|version))\b"
    r"|^\W*+(?:next|v?next|main|master|head|dev|develop(?:ment)?|latest changes|pending|tbd|wip|future)"
    r"\b[^a-z]*+(?:$|\()"
    r"|^\W*+v?[0-9xyz]++\.[xyz]"
)
_VERSION = re.compile(
    r"(?<![\w.])v?([0-9]++(?:\.[0-9]++){1,3}+(?:[-.]?(?:rc|a|b|alpha|beta|dev|post)\.?[0-9]*+)?)"
)
_LEAD = re.compile(r"[\[(*]*+(?P<type>[A-Za-z ]{3,24})(?:[\])]:?\**+|\*\*:?|:\**+) ")
_NOTHING = re.compile(
    r"(?i)\W*+(?:n/a|none|tb[ad]|todo|(?:nothing|no)\b.{0,40}(?:yet|changes?)|nothing|)\W*+"
)
_FEWEST_WORDS_OF_PROSE = 6


class Line(NamedTuple):
    entry: Entry
    version: Tag | None
    """Of its section; None under Unreleased."""


def version_in(heading: str) -> Tag | None:
    found = _VERSION.search(re.sub(r"\]\(.*", "", heading))
    return parse_tag(found[1]) if found else None


def is_unreleased(heading: str) -> bool:
    return bool(_UNRELEASED.search(heading))


def upcoming_lines(text: str, path: str, is_released: Callable[[Tag], bool]) -> Iterator[Line]:
    """Newest sections come first, so reading stops at the first released one."""
    markup = markup_in(text, path)
    blank = Entry("", markup, definitions=definitions_in(text, markup), source="changelog", file=path)
    section: Heading | None = None
    version, headings, seen, ascends = None, list[Heading](), False, False
    for part in split_items(text, markup):
        if isinstance(part, Heading):
            is_peer = section is None or part.level <= section.level
            named, is_open = version_in(part.text), is_unreleased(part.text)
            if is_peer and (named or is_open):
                if named and not is_open and is_released(named):
                    if seen or not (ascends or _ascends(text, part, named, markup)):
                        return
                    section, ascends = None, True
                    continue
                section, version, headings, seen = part, named, [], True
            elif section and is_peer and not is_type(part.text):
                section = None
            else:
                headings = [*(each for each in headings if each.level < part.level), part]
        elif not part.is_bullet and part.text.endswith(":") and not _says_something(part):
            # "Community:" is no type, but it ends what "Bug fixes:" began.
            headings = [each for each in headings if not each.is_bare]
        elif section and _says_something(part):
            lead = _LEAD.match(part.text)
            types = [lead["type"]] if lead and is_type(lead["type"]) else []
            types += (heading.text for heading in headings)
            yield Line(blank._replace(text=part.text, types=tuple(types), line=part.line), version)


def _says_something(item: Item) -> bool:
    is_entry = item.is_bullet or len(item.text.split()) >= _FEWEST_WORDS_OF_PROSE
    return is_entry and not _NOTHING.fullmatch(item.text)


def _ascends(text: str, heading: Heading, version: Tag, markup: Markup) -> bool:
    """Whether this changelog has its oldest release first."""
    peers = (p for p in split_items(text, markup) if isinstance(p, Heading) and p.level == heading.level)
    following = next((peer.text for peer in peers if peer.line > heading.line), "")
    later = version_in(following)
    return later.order > version.order if later else is_unreleased(following)
