"""Changie's changes: a kind and a body."""

from relnotes.features.author_notes.entries import Entry, numbers_in
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers.fields import load_fields, text_at

_NUMBERED = ("pr", "pullrequest", "issue", "issues")


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    fields = load_fields(text, path)
    kind, custom = text_at(fields, "kind"), fields.data.get("custom")
    cited = (
        [str(v) for key, v in custom.items() if key.lower() in _NUMBERED] if isinstance(custom, dict) else []
    )
    return [
        Entry(
            text_at(fields, "body", required=True),
            types=tuple(filter(None, (kind, layout.types.get(kind)))),
            numbers=numbers_in(" ".join(cited)),
            area=text_at(fields, "component") or None,
        )
    ]
