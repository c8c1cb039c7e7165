"""Rendered notes, split at the places where they can be cut or quoted without breaking their Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from relnotes.formats.markdown import FENCE, closes

_HEADING = re.compile(r"(?P<marks>#{1,6}) ")
_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)]) ")


class Passage(NamedTuple):
    """A line, with the lines that are indented under it; or a whole code block or comment."""

    text: str
    """With the empty lines that follow it."""
    headings: tuple[str, ...]
    """Those that it stands under, outermost first."""
    folds: int
    """How many `<details>` are open at its end."""

    @property
    def is_item(self) -> bool:
        return bool(_ITEM.match(self.text))


def passages(markdown: str) -> list[Passage]:
    found = []
    headings: dict[int, str] = {}
    folds = 0
    for text in _texts(markdown):
        if heading := _HEADING.match(text):
            level = len(heading["marks"])
            headings = {outer: title for outer, title in headings.items() if outer < level}
            headings[level] = text[heading.end() :].partition("\n")[0].strip()
        elif text.startswith("<"):
            folds = max(folds + text.count("<details") - text.count("</details>"), 0)
        found.append(Passage(text, tuple(headings.values()), folds))
    return found


def _texts(markdown: str) -> Iterator[str]:
    lines: list[str] = []
    closer = None
    for line in markdown.removesuffix("\n").split("\n"):
        if closer is None and lines and line[:1].strip():
            yield "\n".join(lines) + "\n"
            lines = []
        lines.append(line)
        if closer is None:
            if line.startswith(("```", "~~~")) and (opened := FENCE.match(line)):
                closer = opened["fence"]
            elif line.startswith("<!--") and "-->" not in line:
                closer = "-->"
        elif closer in line and (closer == "-->" or closes(closer, line)):
            closer = None
    yield "\n".join(lines) + "\n"
