"""The release note that an author wrote in a pull request's description."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from relnotes.formats.markdown import code, escape, fence_for, link, list_item, whole_addresses
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import unix_lines, without_colour
from relnotes.formats.titles import one_line

if TYPE_CHECKING:
    from mistune import Markdown

Token = dict[str, Any]

MAX_NOTE_CHARS = 2000
_MENTION = lazy_pattern(r"release[ _-]?note", re.IGNORECASE)
_FENCE = lazy_pattern(r"release[_-]?notes?(?P<none>-none)?(?:$|[: ])", re.IGNORECASE)
_HEADING = lazy_pattern(r"[\W\d_]*+release[ -]?note(?:s|\(s\))?(?: \([^)]*+\))?[\W_]*+", re.IGNORECASE)
_LABEL = lazy_pattern(
    r"^[*_]*+release[ -]?notes?(?: \([^)\n]*+\))?(?:[*_]*+:[*_]*+|[*_]++ *+$)", re.IGNORECASE | re.MULTILINE
)
_NONE = lazy_pattern(r"[\W_]*+(?:none|n/?a)[\W_]*+", re.IGNORECASE)
# What follows a note without being part of it, and what GitHub's forms put in an empty field.
_NOT_A_NOTE = lazy_pattern(
    r"^ *+(?:[\w-]+-by:.*|\[[ x]\] .*|(?:clos|fix|resolv)e[sd]:? [\w./-]*+#\d++\.?|_No response_) *+$",
    re.IGNORECASE | re.MULTILINE,
)
_SECTION_ENDS = ("heading", "thematic_break", "block_html")
# The gap that keeps a CI runner from reading a printed line as a command.
_RUNNER_COMMAND = lazy_pattern(r"(?<=^:)(?=:)|(?<=\s:)(?=:)|(?<=##)(?=\[)")
_SENTENCE_ENDS = (".", "!", "?", ":", ";")


def without_comments(body: str) -> str:
    """A description as GitHub shows it: with no HTML comments, which is where templates keep their examples."""
    kept, position = [], 0
    while (start := body.find("<!--", position)) >= 0 and (end := body.find("-->", start + 2)) >= 0:
        is_code = body[start - 1 : start] == "`"
        kept.append(body[position : start + 4 if is_code else start])
        position = start + 4 if is_code else end + 3
    return unix_lines("".join((*kept, body[position:])))


@lru_cache(maxsize=4096)
def release_note(body: str) -> str | None:
    """One line of Markdown; "" where the author wrote NONE; None where they wrote nothing."""
    body = without_comments(body)
    if not _MENTION.search(body):
        return None
    blocks = _blocks(body)
    fences = [(block, kind) for block in _walk(blocks) if (kind := _FENCE.match(_info(block)))]
    fenced = ["NONE" if kind["none"] else block["raw"] for block, kind in fences]
    pieces = [piece for text in fenced for piece in _pieces(_blocks(text))] or list(_pieces(_section(blocks)))
    if not pieces:
        return None
    return _as_one_line([piece for piece in pieces if not _NONE.fullmatch(piece)])


def as_markdown(text: str) -> str:
    """Part of a description, made safe to publish: its paragraphs, lists and code blocks."""
    return "\n\n".join(_written(_blocks(text)))


def _written(blocks: Sequence[Token]) -> Iterator[str]:
    for block in blocks:
        if block["type"] == "list":
            items = ("\n".join(_written(item["children"])) for item in block["children"])
            yield "\n".join(list_item(item) for item in items if item)
        elif block["type"] == "block_code":
            lines = "\n".join(map(_printable, block["raw"].rstrip().expandtabs().split("\n")))
            yield f"{fence_for(lines)}\n{_RUNNER_COMMAND.sub(' ', lines)}\n{fence_for(lines)}"
        elif "children" in block:
            yield from _written(block["children"])
        elif text := _as_one_line(list(_pieces([block]))):
            yield text


@cache
def _parser() -> "Markdown":
    import mistune

    return mistune.create_markdown(renderer=None, plugins=[whole_addresses])


def _blocks(text: str) -> list[Token]:
    """Blocks alone, with their text unparsed: most of a description is not the note."""
    state = _parser().block.state_cls()
    state.process(f"{text}\n")
    _parser().block.parse(state)
    return [block for block in state.tokens if block["type"] != "blank_line"]


def _walk(blocks: Sequence[Token]) -> Iterator[Token]:
    """The blocks and those in their lists. A quotation is someone else's note."""
    for block in blocks:
        yield block
        if block["type"] != "block_quote":
            yield from _walk(block.get("children", ()))


def _info(block: Token) -> str:
    return str(block.get("attrs", {}).get("info", "")) if block["type"] == "block_code" else ""


def _section(blocks: Sequence[Token]) -> list[Token]:
    """What is under a "Release note" heading, or just after such a label."""
    for place, block in enumerate(blocks):
        if block["type"] == "heading" and _HEADING.fullmatch(block["text"]):
            return _until_end(blocks[place + 1 :])
        if block["type"] == "paragraph" and (label := _LABEL.search(block["text"])):
            text = block["text"][label.end() :].strip()
            return [{"type": "paragraph", "text": text}] if text else _until_end(blocks[place + 1 :])[:1]
    return []


def _until_end(blocks: Sequence[Token]) -> list[Token]:
    for place, block in enumerate(blocks):
        text = block.get("text", "").strip()
        is_next_label = text.startswith("**") and text.endswith((":**", "**:"))
        if block["type"] in _SECTION_ENDS or is_next_label:
            return list(blocks[:place])
    return list(blocks)


def _pieces(blocks: Sequence[Token]) -> Iterator[str]:
    """The text of each paragraph and list item."""
    for block in _walk(blocks):
        if text := _NOT_A_NOTE.sub("", block.get("text") or block.get("raw") or "").strip():
            yield text


def _as_one_line(pieces: Sequence[str]) -> str:
    from relnotes.formats.safe_markdown import with_addresses_ended

    text = ""
    for piece in pieces:
        text += piece if not text else f"{'' if text.endswith(_SENTENCE_ENDS) else '.'} {piece}"
    text = " ".join(map(one_line, text.split()))
    if len(text) > MAX_NOTE_CHARS:
        text = f"{text[: MAX_NOTE_CHARS - 1]}…"
    return with_addresses_ended(_markdown(_parser().inline(text, {"ref_links": {}}))) if text else ""


def _markdown(tokens: Sequence[Token]) -> str:
    """Code, emphasis and web links stay. Anyone can open a pull request, so HTML and mentions become text."""
    parts = []
    for is_text, run in groupby(tokens, lambda token: token["type"] in ("text", "inline_html")):
        if is_text:
            parts.append(escape(_printable(html.unescape("".join(token["raw"] for token in run)))))
        else:
            parts += map(_span, run)
    # Two code spans that touched would be read as one, which ends elsewhere.
    pairs = pairwise(["", *filter(None, parts)])
    return "".join(f" {part}" if before.endswith("`") and part[0] == "`" else part for before, part in pairs)


def _printable(text: str) -> str:
    """An entity can spell a line break or a control character."""
    return "".join(
        letter if letter.isprintable() or letter == "\u200d" else " " for letter in without_colour(text)
    )


def _span(token: Token) -> str:
    if token["type"] == "codespan":
        return code(token["raw"])
    inner = _markdown(token.get("children", ()))
    if marks := {"emphasis": "*", "strong": "**"}.get(token["type"]):
        return f"{marks}{inner}{marks}"
    return link(inner, token["attrs"]["url"]) if token["type"] == "link" else inner
