"""reStructuredText as Markdown. Docutils only parses: no transform runs, and no file is read."""

import itertools
import re
from collections.abc import Iterable
from functools import cache
from textwrap import dedent
from typing import Any, NamedTuple

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from relnotes.formats.markdown import cell, code, escape, fence_for, link, list_item
from relnotes.formats.sphinx_roles import role_as_markdown
from relnotes.formats.text import without_controls
from relnotes.limits import (
    MAX_NOTE_EXPANSION_CHARS,
    MAX_RELEASE_RST_PIECES,
    MAX_RST_FAULTS,
    MAX_RST_PIECES,
    MAX_RST_WORD_CHARS,
)

_SPHINX_CODE = re.compile(
    r"^(?P<indent> *+)\.\. (?:code-block|sourcecode|code)::(?P<language>.*)(?:\n(?P=indent) ++:[\w-]++:.*)*+",
    re.MULTILINE,
)
_DIRECTIVE = re.compile(r"\.\. (?P<name>[\w:-]+?)::(?P<argument>.*)(?:\n ++:[\w-]++:.*)*+")
# What costs docutils up to a millisecond: a line, a cell, a mark that may open a block, a stretch of a long word.
_PIECE = re.compile(r"[\n|]|[^\w\s](?!\S)|[^\s|]{16}(?=\S)")
_LABELS = {
    "versionadded": "Added in",
    "versionchanged": "Changed in",
    "versionremoved": "Removed in",
    "deprecated": "Deprecated in",
    "seealso": "See also",
}
_AS_CODE = ("doctest", "testcode", "ipython", "prompt")
_OFF = ("include", "literalinclude", "raw", "csv-table")
_UNSEEN = (nodes.comment, nodes.target, nodes.substitution_definition, nodes.transition, nodes.pending)
_WARNING = 2


class Problem(NamedTuple):
    line: int
    message: str


class RstNotes:
    """Converts the notes of one release, which share a limit. It counts no time, so every run gives the same."""

    def __init__(self) -> None:
        self._pieces = 0

    def to_markdown(self, text: str) -> tuple[str, list[Problem]]:
        text = without_controls(text)
        if self._pieces > MAX_RELEASE_RST_PIECES:
            return _as_plain(text), []
        self._pieces += min(_pieces_in(text), MAX_RST_PIECES)
        if self._pieces <= MAX_RELEASE_RST_PIECES:
            return rst_to_markdown(text)
        why = f"the release's notes have more than the limit of {MAX_RELEASE_RST_PIECES:,} lines and items"
        return _as_plain(text), [Problem(1, f"{why}, so this one and further ones are taken as plain text")]


def rst_to_markdown(text: str) -> tuple[str, list[Problem]]:
    try:
        writer = _Writer(_parse(text))
        return writer.blocks(writer.document.children), writer.problems
    except RecursionError:
        why = "it is nested too deeply"
    except _LimitError as error:
        why = str(error)
    return _as_plain(text), [Problem(1, f"{why}, so it is taken as plain text")]


def _as_plain(text: str) -> str:
    return escape(" ".join(text.split()))


def _pieces_in(text: str) -> int:
    return 1 + len(_PIECE.findall(text))


class _LimitError(Exception):
    """Docutils is slow on many blocks, and quadratic on a long word and on markup that never closes."""


class _Role(nodes.Inline, nodes.Element):
    pass


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5
    settings.syntax_highlight = "none"
    settings.line_length_limit = 100_000
    return settings


@cache
def _parser() -> Parser:
    def interpreted(_source: str, text: str, role: str, _line: int) -> tuple[list[_Role], list[Any]]:
        return [_Role(role=role, target=nodes.unescape(text))], []

    # Any role is accepted, with none added to the table that docutils shares with the rest of the process.
    inliner: Any = states.Inliner()
    inliner.interpreted = interpreted
    return Parser(inliner=inliner)


def _parse(text: str) -> nodes.document:
    def without_options(block: re.Match[str]) -> str:
        return f"{block['indent']}.. code::{block['language']}" + "\n" * block[0].count("\n")

    def count(fault: nodes.system_message) -> None:
        if next(faults) > MAX_RST_FAULTS:
            raise _LimitError(f"it has more than the limit of {MAX_RST_FAULTS} faults")

    if max(map(len, re.findall(r"\S++|[ \t]++", text)), default=0) > MAX_RST_WORD_CHARS:
        raise _LimitError(f"a word or gap is longer than the limit of {MAX_RST_WORD_CHARS:,} characters")
    if _pieces_in(text) > MAX_RST_PIECES:
        raise _LimitError(f"it has more than the limit of {MAX_RST_PIECES:,} lines and items")
    faults = itertools.count(1)
    document = utils.new_document("note", _settings())
    document.reporter.attach_observer(count)
    parser: Any = _parser()
    # Each parse adds its patterns for bare addresses again.
    parser.inliner.implicit_dispatch = []
    parser.parse(_SPHINX_CODE.sub(without_options, f"{text}\n\n"), document)
    return document


class _Writer:
    def __init__(self, document: nodes.document) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self._expanded = 0
        targets = list(document.findall(nodes.target))
        self._addresses = {name: target.get("refuri", "") for target in targets for name in target["names"]}
        self._anonymous = (target.get("refuri", "") for target in targets if target.get("anonymous"))

    def blocks(self, children: Iterable[Any]) -> str:
        return "\n\n".join(filter(None, map(self._block, children)))

    def _block(self, node: Any) -> str:
        match node:
            case nodes.system_message():
                return self._refused(node)
            case _ if isinstance(node, _UNSEEN):
                return ""
            case nodes.literal_block() | nodes.doctest_block() | nodes.math_block():
                return _fenced(node.astext(), next((c for c in node["classes"] if c != "code"), ""))
            case nodes.title() | nodes.rubric() | nodes.field_name():
                return f"**{self._line(node)}**"
            case nodes.TextElement() | nodes.image():
                return self._line(node)
            case nodes.bullet_list():
                return self._list(node, ["- "] * len(node))
            case nodes.enumerated_list():
                return self._list(node, [f"{place + 1}. " for place in range(len(node))])
            case nodes.table():
                return self._table(node)
            case nodes.Element() if isinstance(node, nodes.Admonition) and node.tagname != "admonition":
                return f"**{node.tagname.title()}:** {self.blocks(node.children)}"
        return self.blocks(node.children)

    def _list(self, node: Any, marks: list[str]) -> str:
        items = (self.blocks(item.children) for item in node.children)
        return "\n".join(map(list_item, items, marks))

    def _table(self, node: Any) -> str:
        # Not those of a table within a cell.
        parts = (part for group in node.children if group.tagname == "tgroup" for part in group.children)
        rows = [
            [" ".join(self.blocks(entry.children).split()) for entry in row.children]
            for part in parts
            for row in part.children
        ]
        if not rows:
            return ""
        rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(map(cell, row))} |" for row in rows)

    def _refused(self, node: Any) -> str:
        """What docutils could not read. The words of a Sphinx directive are kept."""
        message = " ".join(node[0].astext().split())
        source = next((block.astext() for block in node.findall(nodes.literal_block)), "")
        directive = _DIRECTIVE.match(source)
        if directive and directive["name"] in _OFF:
            self.problems.append(Problem(node.get("line") or 1, f"the {directive['name']} directive is off"))
            return ""
        if not directive:
            if node["level"] >= _WARNING and not message.startswith("Duplicate"):
                self.problems.append(Problem(node.get("line") or 1, message.rstrip(".")))
            is_lost = source and node["level"] > _WARNING and not source.startswith("..")
            return _fenced(source, "") if is_lost else ""
        name, body = directive["name"], dedent(source[directive.end() :]).strip("\n")
        if name in _AS_CODE:
            return _fenced(body, "")
        text = rst_to_markdown(f"{directive['argument'].strip()}\n\n{body}")[0]
        self._filled_in(text[len(source) :])  # What its own references added.
        return f"{_LABELS[name]} {text}" if name in _LABELS else text

    def _line(self, node: Any) -> str:
        return self._inline(node, first=True).strip()

    def _inline(self, node: Any, *, first: bool = False) -> str:
        match node:
            case nodes.Text():
                text = re.sub(r"\s+", " ", node.astext())
                # Only at a line's start can text open a block.
                return escape(text) if first else escape(f" {text}")[1:]
            case _Role():
                return role_as_markdown(node["role"], " ".join(node["target"].split()))
            case nodes.literal() | nodes.math():
                return code(node.astext())
            case nodes.image():
                return link(escape(node.get("alt", "image")), node["uri"])
            case nodes.footnote_reference() | nodes.citation_reference():
                return ""
            case nodes.substitution_reference():
                definition = self.document.substitution_defs.get(node["refname"])
                return escape(" ".join(self._filled_in((definition or node).astext()).split()))
        inner = "".join(self._inline(child, first=first and not at) for at, child in enumerate(node.children))
        match node:
            case nodes.emphasis():
                return f"*{inner}*"
            case nodes.strong():
                return f"**{inner}**"
            case nodes.reference():
                return self._reference(node, inner)
        return inner

    def _reference(self, node: Any, inner: str) -> str:
        address = node.get("refuri") or self._addresses.get(node.get("refname"))
        if node.get("anonymous") and not address:
            address = next(self._anonymous, "")
        if address == node.astext() and address.startswith("http"):
            return str(address)
        if not address and node.rawsource.endswith("_") and "`" not in node.rawsource:
            return escape(node.rawsource)  # A name such as `lambda_`, and no link.
        return link(inner, self._filled_in(address or ""))

    def _filled_in(self, text: str) -> str:
        self._expanded += len(text)
        if self._expanded > MAX_NOTE_EXPANSION_CHARS:
            raise _LimitError(
                f"its references add more than the limit of {MAX_NOTE_EXPANSION_CHARS:,} characters"
            )
        return text


def _fenced(text: str, language: str) -> str:
    fence = fence_for(text)
    return f"{fence}{language}\n{text}\n{fence}"
