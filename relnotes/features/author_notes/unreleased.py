"""Adding a line to the Unreleased section of a changelog that is kept by hand."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest

from relnotes.features.author_notes.items import Heading, Item, as_heading, split_items
from relnotes.features.author_notes.kinds import is_type
from relnotes.features.author_notes.upcoming import is_unreleased, version_in
from relnotes.formats.markdown import list_item
from relnotes.formats.markup import markup_in


class Unreleased:
    def __init__(self, text: str, path: str) -> None:
        self._markup, self._lines = markup_in(text, path), text.split("\n")
        self._parts = list(split_items(text, self._markup))
        # The first is the file's title or a version's. A title such as "Changes" reads like a type.
        self._headings = [part for part in self._parts if isinstance(part, Heading)][1:]
        self.heading = _open_section(self._parts)

    @property
    def types(self) -> list[str]:
        """The headings that the changelog sorts its entries under, those of this section first."""
        own = self._under(self.heading) if self.heading else []
        return list(dict.fromkeys(heading.text for heading in _typed([*own, *self._headings])))

    def has(self, note: str) -> bool:
        items = (part for part in self._under(self.heading) if isinstance(part, Item)) if self.heading else ()
        return any(item.text.split() == note.split() for item in items)

    def addition(self, note: str, type_name: str | None) -> tuple[int, str]:
        """The number of the line to add after, and what to add."""
        assert self.heading
        section = self._under(self.heading)
        typed = next((each for each in _typed(section) if each.text == type_name), None)
        marks = (self._lines[part.line - 1].strip()[0] for part in self._parts if _is_bullet(part))
        text = list_item(note, f"{next(marks, '-')} ")
        last = [typed, *self._under(typed)][-1] if typed else [self.heading, *section][-1]
        if type_name and not typed:
            text = f"{self._like_the_others(type_name)}\n\n{text}"
        return self._end_of(last), text if _is_bullet(last) and (typed or not type_name) else f"\n{text}"

    def _under(self, heading: Heading) -> list[Heading | Item]:
        rest = self._parts[self._parts.index(heading) + 1 :]
        return list(takewhile(lambda part: isinstance(part, Item) or part.level > heading.level, rest))

    def _end_of(self, part: Heading | Item) -> int:
        if isinstance(part, Item):
            return part.line + part.text.count("\n")
        return part.line + bool(self._underline(part))

    def _underline(self, heading: Heading) -> str:
        below = "".join(self._lines[heading.line : heading.line + 1]).strip()
        return below[0] if re.fullmatch(r"(\W)\1{2,}", below) else ""

    def _like_the_others(self, name: str) -> str:
        model = next(iter(_typed(self._headings)), None)
        if model is None:
            return as_heading(name, self._markup)
        line, underline = self._lines[model.line - 1].replace(model.text, name), self._underline(model)
        return f"{line}\n{underline * len(line)}" if underline else line


def _open_section(parts: Sequence[Heading | Item]) -> Heading | None:
    """Within a release's section, "Development" or "Upcoming removals" heads a part of that release."""
    release: Heading | None = None
    for heading, below in zip_longest(parts, parts[1:]):
        if not isinstance(heading, Heading):
            continue
        if release and heading.level > release.level and "unreleased" not in heading.text.lower():
            continue
        is_undated = isinstance(below, Item) and below.text.strip("*_.").lower() == "unreleased"
        if is_unreleased(heading.text) or (is_undated and version_in(heading.text)):
            return heading
        release = heading if version_in(heading.text) else None
    return None


def _typed(parts: Iterable[Heading | Item]) -> list[Heading]:
    return [part for part in parts if isinstance(part, Heading) and is_type(part.text)]


def _is_bullet(part: Heading | Item) -> bool:
    return isinstance(part, Item) and part.is_bullet
