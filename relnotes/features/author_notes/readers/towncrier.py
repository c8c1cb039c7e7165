"""Towncrier's `ISSUE.TYPE[.COUNTER][.SUFFIX]`."""

import re

from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.items import Item, definitions_in, split_items
from relnotes.features.author_notes.layouts import Layout
from relnotes.formats.markup import markup_of

_SUFFIXES = ("md", "rst", "txt")
_NUMBER = re.compile(r"(?:(?:gh|pr|issue)[-_]?|#)?0*+([0-9]{1,9})", re.IGNORECASE)
_SHA = re.compile(r"(?=.*[a-f])[0-9a-f]{7,64}")


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    parts = [part for part in path.rpartition("/")[2].split(".") if part]
    declared = [at for at in range(1, len(parts)) if parts[at] in layout.types]
    others = [at for at in range(1, len(parts)) if parts[at] not in _SUFFIXES and not parts[at].isdigit()]
    at = declared[-1] if declared else others[0] if others else len(parts)
    issue, name = ".".join(parts[:at]) if parts[at:] else parts[0], "".join(parts[at : at + 1])
    number, markup = _NUMBER.fullmatch(issue), markup_of(path, layout.markup)
    entry = Entry(
        text.strip(),
        markup,
        types=tuple(filter(None, (name, layout.types.get(name)))),
        numbers=(int(number[1]),) if number and int(number[1]) else (),
        commit=issue if _SHA.fullmatch(issue) else None,
        area=layout.section,
        unpublished=name in layout.unpublished and not issue.startswith("+"),
    )
    found = list(split_items(text, markup))
    bullets = [item for item in found if isinstance(item, Item) and item.is_bullet]
    if not bullets or len(bullets) < len(found):
        return [entry if found else entry._replace(text="")]
    definitions = definitions_in(text, markup)
    return [entry._replace(text=item.text, line=item.line, definitions=definitions) for item in bullets]
