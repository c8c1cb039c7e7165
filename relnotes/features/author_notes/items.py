"""Cutting Markdown or reStructuredText into headings and items, each item's text as it was written."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from relnotes.features.author_notes.kinds import is_type
from relnotes.formats.markdown import FENCE, closes
from relnotes.formats.markup import Markup
from relnotes.formats.patterns import lazy_pattern

_BULLET = re.compile(r" *+[-*+•] ++(?=\S)")
_LEAD = lazy_pattern(r"^[-*+•# \xa0]++", re.MULTILINE)
_HASHES = lazy_pattern(r"(?P<marks>#{1,6}|={1,6}) ++(?P<text>.*+)")
_UNDERLINE = re.compile(r"([-=~^\"'+*#_.])\1{2,}+")
_LABEL = lazy_pattern(r"(?P<marks>\*\*|__|\*)(?P<text>[^*_][^*]{0,80}?):?(?P=marks):?")
_HTML_COMMENT = re.compile(r"^ *+<!--.*?(?:-->|(?P<unclosed>\Z))", re.DOTALL | re.MULTILINE)
# Comments and link targets, with what is indented under them. A directive is text.
_RST_ASIDE = re.compile(r"^\.\.(?: (?![\w:-]+?::(?: |$)).*+|$)(?:\n++ .*+)*+", re.MULTILINE)
_RST_TARGET = re.compile(r"^ *+\.\. _(?:`[^`\n]++`|[^:\n]++):\s++http\S++", re.MULTILINE)
_MARKDOWN_TARGET = re.compile(r"^\[[^\]\n]++\]: *+\S.*+", re.MULTILINE)
_LEVELS = {"**": 20, "__": 20, "*": 22}
_WORD_LEVEL = 21


class Heading(NamedTuple):
    text: str
    level: int
    line: int

    @property
    def is_label(self) -> bool:
        """A bold or bare line that serves as one."""
        return self.level >= _LEVELS["**"]

    @property
    def is_bare(self) -> bool:
        return self.level == _WORD_LEVEL


class Item(NamedTuple):
    text: str
    line: int
    is_bullet: bool


def as_heading(text: str, markup: Markup) -> str:
    return f"{text}\n{'-' * max(len(text), 3)}" if markup == "rst" else f"### {text}"


def definitions_in(text: str, markup: Markup) -> str:
    pattern = _RST_TARGET if markup == "rst" else _MARKDOWN_TARGET
    return "\n".join(target.strip() for target in pattern.findall(text))


def without_asides(text: str, markup: Markup) -> str:
    """Comments and link targets give way to empty lines, so that each line keeps its number."""
    for pattern in (_RST_ASIDE,) if markup == "rst" else (_HTML_COMMENT, _MARKDOWN_TARGET):
        text = pattern.sub(lambda found: found[0] if found.lastgroup else "\n" * found[0].count("\n"), text)
    return text


def split_items(text: str, markup: Markup) -> Iterator[Heading | Item]:
    text = without_asides(text, markup).expandtabs(4)
    if "\xa0" in text:  # As pasted from a page, or typed with Option held after a `#`.
        text = _LEAD.sub(lambda lead: lead[0].replace("\xa0", " "), text)
    lines = [line.rstrip() for line in text.split("\n")]
    underlines = ["=", "-"] if markup == "markdown" else []
    at = 0
    while at < len(lines):
        if not lines[at] or _UNDERLINE.fullmatch(lines[at]):
            at += 1
        elif heading := _heading(lines, at, underlines):
            yield heading
            at += 1
        else:
            end = _end(lines, at, markup)
            yield _item(lines[at:end], at + 1)
            at = end


def _heading(lines: list[str], at: int, underlines: list[str]) -> Heading | None:
    line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
    if hashes := _HASHES.fullmatch(line):
        return Heading(hashes["text"].rstrip(" #="), len(hashes["marks"]), at + 1)
    if _is_underlined(line, below):
        if below[0] not in underlines:
            underlines.append(below[0])
        return Heading(line.strip(), underlines.index(below[0]) + 1, at + 1)
    if label := _LABEL.fullmatch(line):
        return Heading(label["text"], _LEVELS[label["marks"]], at + 1)
    bullet = _BULLET.match(line)
    if is_type(line):
        following = next(filter(None, lines[at + 1 : at + 3]), "")
        if _BULLET.match(following) and (not bullet or _indent(following) > _indent(line)):
            return Heading(line[bullet.end() if bullet else 0 :].strip(" :*"), _WORD_LEVEL, at + 1)
    return None


def _is_underlined(line: str, below: str) -> bool:
    return bool(_UNDERLINE.fullmatch(below)) and not _BULLET.match(line)


def _end(lines: list[str], start: int, markup: Markup) -> int:
    """An item takes what is indented under it, what wraps from it, and a fenced block that follows it."""
    indent, fence = _indent(lines[start]), ""
    for at in range(start, len(lines)):
        line = lines[at]
        if fence:
            fence = "" if closes(fence, line) else fence
        elif markup == "markdown" and (opened := FENCE.match(line)):
            fence = opened["fence"]
        elif at > start and line and _indent(line) <= indent + bool(_BULLET.match(line)):
            below = lines[at + 1] if at + 1 < len(lines) else ""
            if not lines[at - 1] or _BULLET.match(line) or _HASHES.fullmatch(line):
                return at
            if _is_underlined(line, below) or _UNDERLINE.fullmatch(line) or _LABEL.fullmatch(line):
                return at
            if is_type(line) and _BULLET.match(below):
                return at
    return len(lines)


def _item(lines: list[str], number: int) -> Item:
    bullet = _BULLET.match(lines[0])
    if not bullet:
        return Item(dedent("\n".join(lines)).strip(), number, False)
    rest = (line[min(_indent(line), bullet.end()) :] for line in lines[1:])
    return Item("\n".join([lines[0][bullet.end() :], *rest]).strip(), number, True)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
