"""HashiCorp's `.changelog/NUMBER.txt`: fenced `release-note:TYPE` blocks."""

import re

from relnotes.errors import InputError
from relnotes.features.author_notes.entries import Entry, numbers_in
from relnotes.features.author_notes.layouts import Layout

_BLOCK = re.compile(
    r"^ *+``` *+release-?note(?:: *+(?P<type>.*+))?\n(?P<text>(?s:.*?))(?:``` *+$|\Z)", re.MULTILINE
)


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    blocks = list(_BLOCK.finditer(text))
    if not blocks and text.strip():
        raise InputError("expected a block that opens with ```release-note:TYPE", file=path, line=1)
    numbers = numbers_in(path.rpartition("/")[2])[:1]
    typed = (((block["type"] or "").strip(), block["text"].strip()) for block in blocks)
    return [
        Entry("" if name == "none" else written, types=(name,) if name else (), numbers=numbers)
        for name, written in typed
    ]
