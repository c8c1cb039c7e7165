"""The files of a plain folder: text, with or without headings or front matter, or a few fields."""

import re

from relnotes.features.author_notes.citations import with_cited_numbers
from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.items import Heading, split_items
from relnotes.features.author_notes.kinds import is_type
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers import reno, scriv
from relnotes.features.author_notes.readers.fields import front_matter, load_fields
from relnotes.formats.markup import markup_of
from relnotes.formats.yaml import YamlDocument

_TEXT_KEYS = ("title", "note", "message", "summary", "description", "body")
_TYPE_KEYS = ("type", "kind", "category", "change_type")
_NUMBER = re.compile(r"(?:[a-z]++[-_]?)?([1-9][0-9]{0,6})(?:[-_.](?![0-9]{2}[-_])|$)", re.IGNORECASE)
_LEAD = re.compile(r"([A-Za-z ]{3,20}): ")


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    if path.endswith((".yaml", ".yml", ".json")):
        fields = load_fields(text, path)
        written = "\n\n".join(_values(fields, _TEXT_KEYS))
        entries = [Entry(written)] if written else reno.read(text, path, layout)
    else:
        front, text = front_matter(text, path)
        fields = front or YamlDocument(path, {}, {})
        entries = _prose("\n\n".join([*_values(fields, _TEXT_KEYS), text]), path, layout)
    parent, name = path.split("/")[-2:]
    number = _NUMBER.match(name)
    named = [word for word in (re.split(r"[-_.]", name)[0], *name.split(".")[1:], parent) if is_type(word)]
    return [
        entry._replace(
            types=entry.types or (*_values(fields, _TYPE_KEYS), *named),
            numbers=(int(number[1]),) if number else entry.numbers,
        )
        for entry in map(with_cited_numbers, map(_typed_by_its_lead, entries))
    ]


def _prose(text: str, path: str, layout: Layout) -> list[Entry]:
    markup = markup_of(path, layout.markup)
    headings = [part for part in split_items(text, markup) if isinstance(part, Heading) and not part.is_label]
    if headings and not any(is_type(heading.text) for heading in headings):
        return [Entry(text.strip(), markup)]  # The heading is the note's own title.
    return scriv.read(text, path, layout)


def _values(fields: YamlDocument, keys: tuple[str, ...]) -> list[str]:
    return [value.strip() for key in keys if isinstance(value := fields.data.get(key), str)]


def _typed_by_its_lead(entry: Entry) -> Entry:
    lead = None if entry.types else _LEAD.match(entry.text)
    return (
        entry._replace(text=entry.text[lead.end() :], types=(lead[1],))
        if lead and is_type(lead[1])
        else entry
    )
