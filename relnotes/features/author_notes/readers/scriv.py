"""Scriv's fragments: entries under the headings of their types."""

import re

from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.items import Heading, definitions_in, split_items
from relnotes.features.author_notes.kinds import is_type
from relnotes.features.author_notes.layouts import Layout
from relnotes.formats.markdown import list_item
from relnotes.formats.markup import markup_of

_PLACEHOLDER = re.compile(r"<[\w ]*+>|A bullet item for .*|\.\.\.|(?i:n/a|none)\.?")


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    markup = markup_of(path, layout.markup)
    blank = Entry("", markup, definitions=definitions_in(text, markup))
    entries: list[Entry] = []
    in_prose = is_first = False
    for part in split_items(text, markup):
        if isinstance(part, Heading):
            if not part.is_label or is_type(part.text):
                blank, in_prose, is_first = blank._replace(types=(part.text,)), False, True
                continue
            written, is_bullet = f"**{part.text}**", False
        elif _PLACEHOLDER.fullmatch(part.text):
            continue
        else:
            written, is_bullet = part.text, part.is_bullet
        if not entries or is_first or (is_bullet and not in_prose):
            entries.append(blank._replace(text=written, line=part.line))
            in_prose, is_first = not is_bullet, False
        else:
            # A list under a paragraph, like a paragraph under anything, is more of the same entry.
            more = list_item(written) if is_bullet else written
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}\n\n{more}")
    return entries
