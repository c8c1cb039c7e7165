"""The headings and entries that a person typed into a section, by their lines in the file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from relnotes.features.author_notes.items import Heading, Item, split_items
from relnotes.features.author_notes.kinds import kind_of
from relnotes.formats.markup import Markup
from relnotes.formats.patterns import lazy_pattern
from relnotes.outputs.changelog.blocks import Block, split_lines
from relnotes.outputs.changelog.outline import Outline, Section
from relnotes.outputs.changelog.splice import Splice

_NOTHING = lazy_pattern(
    r"\W*+(?:n/a|none|tb[ad]|todo|no(?:thing)?\b.{0,30}\b(?:yet|changes)|nothing|)\W*+", re.I
)


class Passage(NamedTuple):
    part: Heading | Item
    start: int
    end: int
    """After the empty lines that follow it."""


class Typed:
    def __init__(self, outline: Outline, section: Section) -> None:
        self._outline, self._section = outline, section
        start = section.block.end if section.dateline is None else section.dateline + 1
        self.passages = _passages(outline.lines, start, section.end, outline.markup)
        parts = (passage.part for passage in self.passages)
        self.entries = [
            part for part in parts if isinstance(part, Item) and not _NOTHING.fullmatch(part.text)
        ]

    @property
    def has_news(self) -> bool:
        """As against a placeholder, or a few words above the marker that say where the fragments are."""
        below = (each.top for each in self._outline.sections if each.top > self._section.top)
        marker = self._outline.marker
        is_above_marker = marker and self._section.top < marker <= next(below, len(self._outline.lines))
        return any(entry.is_bullet or not is_above_marker for entry in self.entries)

    def _chosen(self, wanted: Callable[[Item], bool]) -> list[Passage]:
        """Those entries, with the headings that they are under."""
        return [
            passage
            for passage in self.passages
            if any(isinstance(each.part, Item) and wanted(each.part) for each in self._group(passage))
        ]

    def split(
        self, title: str, more: str, holds: Callable[[Item], bool], *, oldest_first: bool
    ) -> Iterator[Splice]:
        """Put a release's title over the entries that it `holds`, with `more`. The others stay unreleased."""
        block, first, end = self._section.block, self.passages[0].start, self._section.end
        moved, later = self._chosen(holds), self._chosen(lambda entry: not holds(entry))
        shared = set(moved).intersection(later)
        staying = self._text(later).strip("\n")
        if oldest_first:
            yield Splice(block.start, block.end, title)
        else:
            yield Splice(first, first, f"{staying}\n\n{title}".lstrip("\n"), apart=True)
        yield from (Splice(each.start, each.end, "") for each in later if each not in shared)
        yield from self.additions(more, moved)
        if oldest_first:
            yield Splice(end, end, f"{self._text([block])}\n{staying}".rstrip() + "\n", apart=True)

    def _text(self, spans: Sequence[Passage | Block]) -> str:
        return "".join(
            line.rstrip("\r\n") + "\n"
            for each in spans
            for line in self._outline.lines[each.start : each.end]
        )

    def additions(self, text: str, within: Sequence[Passage]) -> Iterator[Splice]:
        """Each group of `text` joins the group of its kind among those passages, else it goes last."""
        lines = split_lines(text)
        groups = [each for each in _passages(lines, 0, len(lines), self._outline.markup) if _title(each)]
        if opening := "".join(lines[: groups[0].start if groups else None]).strip():
            yield Splice(self._section.end, self._section.end, f"{opening}\n", apart=True)
        for group, following in pairwise([*groups, None]):
            assert group
            end = following.start if following else len(lines)
            same = next((each for each in within if _title(each) == _title(group)), None)
            at = self._outline.text_end(self._group(same)[-1].end) if same else self._section.end
            entries = "".join(lines[group.end if same else group.start : end]).strip()
            is_in_list = bool(same) and self._outline.markup == "markdown"
            yield Splice(at, at, f"{entries}\n", apart=not is_in_list)

    def _group(self, first: Passage) -> list[Passage]:
        """An entry alone, or a heading with all that is under it."""
        if not isinstance(heading := first.part, Heading):
            return [first]
        below = bisect_right(self.passages, first.start, key=lambda each: each.start)
        rest = (self.passages[at] for at in range(below, len(self.passages)))
        return [first, *takewhile(lambda e: isinstance(e.part, Item) or e.part.level > heading.level, rest)]


def _passages(lines: Sequence[str], start: int, end: int, markup: Markup) -> list[Passage]:
    parts = list(split_items("".join(f"{line.rstrip()}\n" for line in lines[start:end]), markup))
    starts = [start + part.line - 1 for part in parts]
    for place, at in enumerate(starts):
        # An overline belongs to its title.
        if markup == "rst" and start < at < end - 1 and lines[at - 1].strip() == lines[at + 1].strip() != "":
            starts[place] -= isinstance(parts[place], Heading)
    return [Passage(part, *span) for part, span in zip(parts, pairwise([*starts, end]), strict=True)]


def _title(passage: Passage) -> str | None:
    """What headings of one meaning share."""
    part = passage.part
    return (kind_of(part.text) or part.text.casefold()) if isinstance(part, Heading) else None
