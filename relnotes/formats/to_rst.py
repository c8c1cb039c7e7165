"""Markdown as reStructuredText that shows the same. No directive, role or raw markup can come out of a text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import unescape
from textwrap import indent
from typing import Any, NamedTuple
from urllib.parse import quote

import mistune
from docutils.utils import column_width

from relnotes.formats.markdown import list_item, whole_addresses
from relnotes.formats.text import without_controls

Token = dict[str, Any]

# An underscore within a word makes no reference, and `::` at the end would ask for a literal block.
_SPECIAL = re.compile(r"[\\*`|]|_(?![^\W_])|(?<=:):(?=\s|$)")
_BLOCK_START = re.compile(r"[^\w\s\\*`]|[_]|(?:\w|[0-9]++|[ivxlcdmIVXLCDM]++)[.)](?:\s|$)")
_MAY_PRECEDE, _MAY_FOLLOW = " -:/'\"<([{", " -.,:;!?/'\")]}>"
_FOLD = re.compile(
    r"(?:<details>\s*<summary>(?P<label>[^<>]*+)</summary>|</details>|<!--.*-->)\s*", re.DOTALL
)
_LANGUAGE = re.compile(r"[\w+-]++")
_TARGET = re.compile(r"^\.\. _.*+(?:\n +\S.*+)*+\n?", re.MULTILINE)
_OPENS_A_BLOCK = re.compile(r"\.\. |[-*+] |\| |[0-9#]++\. |.*+\n([^\w\s])\1++$", re.MULTILINE)
_ENDING = r"( (?:\(|by |in \[?[#!]|†).*+)?"
_HELD = re.compile("\ue000([0-9]+)\ue001")


class Adornment(NamedTuple):
    """What marks a title. With no mark, it is a bold line."""

    mark: str
    overlined: bool = False

    def around(self, title: str) -> str:
        if not self.mark:
            return f"**{title}**"
        rule = self.mark * max(column_width(title), 4)
        return "\n".join([rule] * self.overlined + [title, rule])


ADORNMENTS = tuple(map(Adornment, "=-~^\"'+#"))


class Manner(NamedTuple):
    adornments: Sequence[Adornment] = ADORNMENTS
    """Of the highest title first. Deeper ones are bold lines."""
    bullet: str = "- "
    is_spaced: bool = False
    """An empty line stands between items."""
    roles: Mapping[str, str] = {}
    """The role that stands for a link, by the start of its address."""


def markdown_to_rst(markdown: str, manner: Manner, written: Mapping[str, str]) -> str:
    """`written` gives the source of each passage that was first written in reStructuredText."""
    markdown = re.sub("[\ue000\ue001]", "", markdown)
    sources: list[str] = []
    for text in sorted(written, key=len, reverse=True):
        markdown = _hold(markdown, text, f"\ue000{len(sources)}\ue001")
        sources.append(without_controls(written[text]))
    writer = _Writer(manner, sources)
    body = writer.blocks(_parser()(markdown))
    return "\n\n".join(filter(None, (body, "\n".join(dict.fromkeys(writer.targets))))) + "\n"


def _hold(markdown: str, text: str, stand_in: str) -> str:
    """Wherever `text` is a whole item, but for a bold lead-in and the citations after one of its lines."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    item = re.compile(
        r"( *+[-*] (?:\*\*[^*\n]++\*\* )*?)"
        + r"\s++".join(re.escape(line) + _ENDING for line in lines)
        + "$",
        re.MULTILINE,
    )
    parts, done, at = [], 0, 0
    # To find the words first is many times quicker than to try the pattern on each line.
    while lines and (at := markdown.find(lines[0], at)) >= 0:
        if found := item.match(markdown, markdown.rfind("\n", 0, at) + 1):
            parts += [markdown[done : found.start()], found[1], stand_in, *found.groups("")[1:]]
            done = found.end()
        at = markdown.find("\n", max(at, done)) + 1 or len(markdown)
    return "".join([*parts, markdown[done:]])


@cache
def _parser() -> Any:
    return mistune.create_markdown(renderer=None, plugins=["table", "strikethrough", whole_addresses])


class _Writer:
    """Mistune's own renderer escapes nothing, nests what cannot be nested, and passes raw HTML on."""

    def __init__(self, manner: Manner, sources: Sequence[str]) -> None:
        self._manner, self._sources = manner, sources
        self._levels: list[int] = []
        self.targets: list[str] = []

    def blocks(self, tokens: Sequence[Token], *, nested: bool = False) -> str:
        return "\n\n".join(filter(None, (self._block(token, nested) for token in tokens)))

    def _block(self, token: Token, nested: bool) -> str:
        children = token.get("children", [])
        match token["type"]:
            case "paragraph" | "block_text":
                return self._paragraph(children)
            case "heading":
                return self._heading(children, None if nested else token["attrs"]["level"])
            case "list":
                return self._list(token, nested)
            case "block_code" if token["raw"].strip():
                language = _LANGUAGE.match(token.get("attrs", {}).get("info", ""))
                opening = f".. code:: {language[0]}" if language else "::"
                return f"{opening}\n\n{indent(token['raw'].rstrip(), '   ')}"
            case "block_quote":
                # The empty comment keeps the quote out of a list above it.
                return f"..\n\n{indent(self.blocks(children, nested=True), '   ')}"
            case "table":
                return self._table([children[0], *(children[1]["children"] if children[1:] else ())])
            case "block_html":
                fold = _FOLD.fullmatch(token["raw"].strip())
                said = [{"type": "text", "raw": (fold["label"] or "") if fold else token["raw"]}]
                return self._paragraph([{"type": "strong", "children": said}] if fold else said)
        return ""

    def _heading(self, children: Sequence[Token], level: int | None) -> str:
        """A title may go only one level deeper than the last."""
        if level is not None:
            self._levels = [*(each for each in self._levels if each < level), level]
        own = self._manner.adornments[len(self._levels) - 1 :]
        if level is None or not own or not own[0].mark:
            return self._paragraph([{"type": "strong", "children": children}])
        title = self._paragraph(children)
        return title and own[0].around(title)

    def _list(self, token: Token, nested: bool) -> str:
        first = token["attrs"].get("start", 1)
        items = []
        for number, item in enumerate(token["children"], first):
            mark = f"{number}. " if token["attrs"]["ordered"] else self._manner.bullet
            items.append(list_item(self.blocks(item["children"], nested=True), mark).rstrip())
        is_spaced = (self._manner.is_spaced and not nested) or any("\n\n" in item for item in items)
        return ("\n\n" if is_spaced else "\n").join(items)

    def _table(self, rows: Sequence[Token]) -> str:
        cells = (
            [list_item(self._paragraph(cell["children"])).rstrip() for cell in row["children"]]
            for row in rows
        )
        body = "\n".join(list_item("\n".join(row), "* ") for row in cells)
        return f".. list-table::\n   :header-rows: 1\n\n{indent(body, '   ')}"

    def _paragraph(self, children: Sequence[Token]) -> str:
        text, was_markup = "", False
        for piece, is_markup in self._pieces(children, ""):
            if not piece:
                continue
            touches = is_markup and text and text[-1] not in _MAY_PRECEDE
            if touches or (was_markup and piece[0] not in _MAY_FOLLOW):
                text += "\\ "
            elif not text.strip() and not is_markup and _BLOCK_START.match(piece := piece.lstrip()):
                text = "\\"
            text, was_markup = text + piece, is_markup
        held = _HELD.search(text := text.strip())
        return self._as_written(text[: held.start()], int(held[1]), text[held.end() :]) if held else text

    def _as_written(self, lead: str, number: int, ending: str) -> str:
        """What we add goes into a paragraph of its own, where it would otherwise join a block."""
        self.targets += (target.strip() for target in _TARGET.findall(self._sources[number]))
        source = _TARGET.sub("", self._sources[number]).strip()
        last = source.rpartition("\n\n")[2]
        if lead and _OPENS_A_BLOCK.match(source):
            lead = f"{lead.rstrip()}\n\n"
        if ending and (_OPENS_A_BLOCK.match(last) or re.search(r"^\s|::$", last, re.MULTILINE)):
            ending = f"\n\n{ending.lstrip()}"
        return lead.removeprefix("\\") + source + ending

    def _pieces(self, tokens: Sequence[Token], marks: str) -> Iterator[tuple[str, bool]]:
        """Each with whether it is markup. As none can be nested, code and links break out of bold text."""
        words = ""
        for token in [*tokens, {"type": "end"}]:
            kind = token["type"]
            if kind in ("text", "inline_html", "softbreak", "linebreak"):
                words += token.get("raw", " ")
                continue
            yield from _marked(_escaped(unescape(words)), marks)
            words = ""
            if kind == "codespan":
                yield _literal(token["raw"]), True
            elif kind in ("link", "image"):
                yield self._link(_plain(token), unescape(token["attrs"]["url"])), True
            elif kind != "end":
                own = {"strong": "**", "emphasis": "*"}.get(kind, "")
                yield from self._pieces(token.get("children", []), marks or own)

    def _link(self, text: str, url: str) -> str:
        for start, role in self._manner.roles.items():
            if url.startswith(start) and (rest := url.removeprefix(start)).isdigit() and text[1:] == rest:
                return f":{role}:`{rest}`"
        address = re.sub(r"_$", "%5F", quote(url, safe="%/:?#[]@!$&'()*+,;=~"))
        label = _escaped(text or url).replace("<", "\\<").strip()
        return f"`{label} <{address}>`__" if address else label


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _marked(text: str, marks: str) -> Iterator[tuple[str, bool]]:
    if not marks or not text.strip():
        yield text, False
    else:
        yield " " * text.startswith(" "), False
        yield f"{marks}{text.strip()}{marks}", True
        yield " " * text.endswith(" "), False


def _literal(code: str) -> str:
    code = " ".join(code.split())
    return f":literal:`{_escaped(code)}`" if "`" in code else code and f"``{code}``"


def _plain(token: Token) -> str:
    return "".join(map(_plain, token["children"])) if "children" in token else unescape(token.get("raw", " "))
