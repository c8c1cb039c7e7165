"""The entries of OpenTelemetry's chloggen."""

from relnotes.features.author_notes.entries import Entry, numbers_in
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers.fields import load_fields, text_at


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    fields = load_fields(text, path)
    return [
        Entry(
            f"{text_at(fields, 'note', required=True)}\n\n{text_at(fields, 'subtext')}".strip(),
            types=tuple(filter(None, [text_at(fields, "change_type")])),
            numbers=numbers_in(str(fields.data.get("issues"))),
            area=text_at(fields, "component") or None,
        )
    ]
