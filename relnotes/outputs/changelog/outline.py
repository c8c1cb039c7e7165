"""A changelog's sections and link definitions, read once."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from relnotes.errors import InputError
from relnotes.features.author_notes.kinds import is_type
from relnotes.formats.markup import Markup
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.seal import SEAL, digest
from relnotes.formats.text import within_changelog_lines
from relnotes.model.versions import Tag
from relnotes.outputs.changelog.blocks import Block, find_blocks, split_lines
from relnotes.outputs.changelog.dates import DATELINE, NO_DATE_YET
from relnotes.outputs.changelog.headings import VersionHeading, is_unreleased, link_label, read_heading
from relnotes.outputs.changelog.rst_blocks import find_rst_blocks

Role = Literal["release", "unreleased", "series"]
"""A series stands for a line of releases: `## 0.4.x`, or `## 5.5` above `### 5.5.1`."""
Writer = Literal["nobody", "relnotes", "person"]

_ANCHOR = re.compile(r"\s*+(?:<a (?:name|id)=[^<>]*+>\s*+(?:</a>)?|\([\w.-]++\)=|\.\. _[^:]++:)\s*+")
_RULE = re.compile(r" {0,3}(?:[-*_][ \t]*+){3,}+\s*+")
_LABEL = lazy_pattern(r"\s*+\[((?:[^\]\\]|\\.)++)\]:|\.\. _`?([^`:]++)")
_ITEM = re.compile(r" {0,3}[-*+] ")
_STARTS_WITH_A_VERSION = re.compile(r"[*_\[]*+(?:[A-Za-z][\w-]*+ )?v?[0-9]++\.[0-9]")
_TOOLS_MARKERS = ("towncrier release notes start", "scriv-insert-here")
_PLAIN_LEVEL = 2


class Section(NamedTuple):
    role: Role
    block: Block
    """Its heading."""
    heading: VersionHeading | None
    """None for Unreleased."""
    top: int
    """The first line of the heading, or of the anchors above it."""
    end: int
    """The line after its text. Comments, rules and link definitions that follow are no part of it."""
    sublevel: int | None
    """That of the headings which sort its entries."""
    writer: Writer
    digest: str
    dateline: int | None = None
    """The line that dates it, where that is not the heading."""
    date: str = ""
    """As written, which may be `unreleased`."""

    @property
    def is_upcoming(self) -> bool:
        return bool(self.heading and NO_DATE_YET.fullmatch(self.date))

    @property
    def tag(self) -> Tag:
        """Not for Unreleased."""
        assert self.heading
        return self.heading.tag

    @property
    def label(self) -> str | None:
        return link_label(self.block.text)


class Outline(NamedTuple):
    file: str
    lines: Sequence[str]
    """With their own ends."""
    blocks: Sequence[Block]
    sections: Sequence[Section]
    definitions: dict[str, Block]
    """By label, in lower case."""
    end: int
    """As `Section.end`, for the whole file."""
    markup: Markup = "markdown"
    marker: int | None = None
    """The line after the one below which a fragment tool puts each release."""

    def text_end(self, end: int) -> int:
        """That line, or above the empty ones and the seal before it."""
        written = (at for at in reversed(range(end)) if self.lines[at].strip())
        return next((at + 1 for at in written if not SEAL.fullmatch(self.lines[at])), 0)

    def text_of(self, section: Section) -> str:
        return "".join(self.lines[section.block.end : section.end])

    @property
    def releases(self) -> list[Section]:
        return [section for section in self.sections if section.role == "release"]

    @property
    def unreleased(self) -> Section | None:
        return next((section for section in self.sections if section.role == "unreleased"), None)


def read_outline(
    text: str,
    file: str,
    families: Collection[str] = (),
    *,
    markup: Markup = "markdown",
    markers: Collection[str] = (),
) -> Outline:
    """`families` are tag prefixes that a heading may hold, whatever marks are in them."""
    lines = split_lines(within_changelog_lines(text, file))
    blocks = list(find_rst_blocks(lines)) if markup == "rst" else find_blocks(lines)
    blocks = sorted([*blocks, *_plain_headings(lines, blocks, families)], key=lambda block: block.start)
    _refuse_conflict(lines, blocks, file)
    definitions: dict[str, Block] = {}
    for block in blocks:
        if block.kind == "definition" and (label := _LABEL.match(lines[block.start])):
            definitions.setdefault((label[1] or label[2]).lower(), block)
    reader = _Reader(lines, blocks, families)
    sections, end = list(reader.sections()), reader.text_end(0, len(lines))
    marker = _marker(lines, blocks, (*markers, *_TOOLS_MARKERS))
    return Outline(file, lines, blocks, sections, definitions, end, markup, marker)


def _marker(lines: Sequence[str], blocks: Sequence[Block], markers: Collection[str]) -> int | None:
    """An entry or an example may quote one, so it must be a comment or a whole line."""
    comments = {block.start: block.end for block in blocks if block.kind == "comment"}
    for number, line in enumerate(lines):
        if line.strip() in markers or (number in comments and any(each in line for each in markers)):
            return comments.get(number, number + 1)
    return None


def _plain_headings(
    lines: Sequence[str], blocks: Sequence[Block], families: Collection[str]
) -> Iterator[Block]:
    """Lines such as `v1.0.0 - August 21, 2025`, above any release that has a true heading."""
    marked = (block for block in blocks if block.kind == "heading" and read_heading(block.text, families))
    end = next((block.start for block in marked), len(lines))
    taken = {number for block in blocks if block.start < end for number in range(block.start, block.end)}
    for number, line in enumerate(lines[:end]):
        if number in taken or not _STARTS_WITH_A_VERSION.match(line):
            continue
        heading = read_heading(line.strip(), families)
        is_apart = not number or number - 1 in taken or not lines[number - 1].strip()
        is_alone = heading and (heading.date or (heading.is_bare and not heading.tail.strip(":")))
        if heading and is_apart and is_alone and not heading.runs_on:
            yield Block("heading", number, number + 1, _PLAIN_LEVEL, line.strip(), plain=True)


def _refuse_conflict(lines: Sequence[str], blocks: Sequence[Block], file: str) -> None:
    in_code = {number for block in blocks if block.kind == "code" for number in range(block.start, block.end)}
    for number, line in enumerate(lines):
        if line.startswith("<<<<<<< ") and number not in in_code:
            raise InputError(
                "the file has merge conflict markers",
                file=file,
                line=number + 1,
                hint="Resolve the conflict, then run the command again.",
            )


class _Reader:
    def __init__(self, lines: Sequence[str], blocks: Sequence[Block], families: Collection[str]) -> None:
        self._lines = lines
        self._families = families
        self._headings = [block for block in blocks if block.kind == "heading"]
        self._ending_at = {block.end: block for block in blocks}

    def sections(self) -> Iterator[Section]:
        found = _without_a_blank_form(list(self._version_headings()), self._headings)
        series = self._series(found)
        for (index, heading), (next_index, _) in pairwise([*found, (len(self._headings), None)]):
            block = self._headings[index]
            inner = self._first_outside(index, next_index)
            limit = self._headings[inner].start if inner < len(self._headings) else len(self._lines)
            end = self.text_end(block.end, limit)
            own = digest(self._lines[block.start : end])
            seal = SEAL.fullmatch(self._lines[end - 1])
            subheadings = self._headings[index + 1 : inner]
            groups = [sub for sub in subheadings if _is_group(sub)][:1] or subheadings
            first = next((number for number in range(block.end, end) if self._lines[number].strip()), None)
            dated = None if first is None or not heading else DATELINE.fullmatch(self._lines[first].strip())
            yield Section(
                "unreleased" if heading is None else "series" if index in series else "release",
                block,
                heading,
                top=self._top(block.start),
                end=end,
                sublevel=min((sub.level for sub in groups), default=None),
                writer="nobody" if end == block.end else "relnotes" if seal and seal[1] == own else "person",
                digest=own,
                dateline=first if dated else None,
                date=dated["date"] if dated else heading.date if heading else "",
            )

    def _first_outside(self, index: int, next_index: int) -> int:
        """The first heading that is no part of a release.

        One at its own level is part of it only before its seal, or where all entries are under such headings.
        """
        block, others = self._headings[index], self._headings[index + 1 : next_index]
        if all(other.level > block.level for other in others):
            return next_index
        limit = self._headings[next_index].start if self._headings[next_index:] else len(self._lines)
        seal = next((number for number in range(block.end, limit) if SEAL.fullmatch(self._lines[number])), 0)
        has_entries = any(map(_ITEM.match, self._lines[block.end : others[0].start]))
        is_flat = others[0].level == block.level and not has_entries and not seal
        for place, other in enumerate(others, index + 1):
            is_peer_inside = other.start < seal or (is_flat and _is_group(other))
            if other.level < block.level or (other.level == block.level and not is_peer_inside):
                return place
        return next_index

    def text_end(self, start: int, end: int) -> int:
        while end > start:
            line, block = self._lines[end - 1], self._ending_at.get(end)
            if (block and block.kind == "definition") or (
                block and block.kind == "comment" and not SEAL.fullmatch(line)
            ):
                end = block.start
            elif not line.strip() or _ANCHOR.fullmatch(line) or (not block and _RULE.fullmatch(line)):
                end -= 1
            else:
                break
        return end

    def _top(self, start: int) -> int:
        for number in reversed(range(start)):
            if _ANCHOR.fullmatch(self._lines[number]):
                start = number
            elif self._lines[number].strip():
                break
        return start

    def _version_headings(self) -> Iterator[tuple[int, VersionHeading | None]]:
        """Each with its place among all headings. Inside a release, only a bare version starts another."""
        within: Block | None = None
        for index, block in enumerate(self._headings):
            within = within if within and block.level > within.level else None
            heading = read_heading(block.text, self._families)
            if heading and not (heading.named and heading.runs_on) and (not within or heading.is_bare):
                within = block
                yield index, heading
            elif not heading and not within and is_unreleased(block.text):
                within = block
                yield index, None

    def _series(self, found: Sequence[tuple[int, VersionHeading | None]]) -> set[int]:
        versions = [(index, heading.tag) for index, heading in found if heading]
        spelt_in_full = {tag.order for _, tag in versions if len(tag.release) > 2}
        series = {
            index
            for index, tag in versions
            if tag.name.lower().endswith(".x") or (len(tag.release) == 2 and tag.order in spelt_in_full)
        }
        for (index, tag), (inner, next_tag) in pairwise(versions):
            is_nested = self._headings[inner].level > self._headings[index].level
            if is_nested and len(tag.release) == 2 and next_tag.line == tag.line:
                series.add(index)
        return series


def _without_a_blank_form(
    found: list[tuple[int, VersionHeading | None]], headings: Sequence[Block]
) -> list[tuple[int, VersionHeading | None]]:
    """What is unreleased lies next to the newest release. Beyond the oldest, it is a form to copy."""
    orders = [heading.tag.order for _, heading in found if heading]
    if not orders or found[-1][1]:
        return found
    is_named = "unreleased" in headings[found[-1][0]].text.lower()
    return found if orders[0] < orders[-1] or (is_named and not orders[1:]) else found[:-1]


def _is_group(heading: Block) -> bool:
    """As `Bug Fixes` is, and `Contributors` is not."""
    return is_type(heading.text) and "contribut" not in heading.text.lower()
