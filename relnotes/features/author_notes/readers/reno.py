"""Reno's notes: a list of reStructuredText under each section's name."""

from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers.fields import as_list, load_fields


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    fields, entries = load_fields(text, path), []
    for section, items in fields.data.items():
        for at, item in enumerate(as_list(items)):
            if isinstance(item, dict) and all(isinstance(value, str) for value in item.values()):
                # Unquoted text with a colon in it.
                item = " ".join(f"{key}: {value}" for key, value in item.items())
            if not isinstance(item, str | None):
                raise fields.error((section, at), f"expected text in '{section}'")
            if item:
                entries.append(Entry(item.strip(), "rst", (section,), line=fields.line((section, at)) or 1))
    return entries
