"""Finding the known issues in published notes.

Only mistune's block parser runs, so that each paragraph's Markdown is kept as it was written.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mistune import BlockParser, BlockState
from mistune.util import unikey

from relnotes.errors import InputError
from relnotes.formats.markdown import split_code_spans
from relnotes.issues.entries import LABEL, Item, has_lead_in

Token = dict[str, Any]

_NAME = r"[\W\d_]{0,12}(?::\w+: )?known[ -](?:issues?|problems|limitations|bugs)(?: ?(?:and|&|&amp;|/) ?\w+)?"
_SECTION = re.compile(rf"{_NAME}(?: (?:in|for) [\w. -]{{1,30}}| \([^()]*\))?[\W_]{{0,12}}", re.IGNORECASE)
_INLINE_SECTION = re.compile(rf"{_NAME}[*_]{{0,2}}:[*_]{{0,2}} ++(?=\S)", re.IGNORECASE)
_NO_ISSUE = re.compile(
    r"[\W_]{0,6}(?:carried[ -](?:forward|over)\b|fixed in this release[\W_]*$|(?:none|n/?a)(?: known)?[\W_]*$"
    r"|none (?:at this time|reported|in this release|for this release)\b"
    r"|(?:there (?:are|is) )?no (?:new |additional |other |known |major |further ){1,3}(?:issues?|problems)\b"
    r"|no issues[\W_]*$"
    r"|(?:all |the )?(?:previous(?:ly)? |existing )?(?:known )?issues (?:documented|listed|from|in)\b.{0,200}"
    r"\b(?:still appl|continue to appl|carr(?:y|ied) (?:forward|over)))",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"[*_]{0,2}Full Changelog\b", re.IGNORECASE)
_PASTED_BULLET = re.compile(r"^([ \t]*+)([•●‣·◦○▪■])[ \t\xa0]*+")
_FENCE = re.compile(r"[ \t]*+(?:```|~~~)")
_SUMMARY = re.compile(r"<summary>(?:<\w+>)*+([^<]*+)", re.IGNORECASE)
_REFERENCE = re.compile(r"\[([^\[\]]++)\](?:\[([^\[\]]*+)\])?(?![(:])")
_PLAIN_HEADING = re.compile(
    r"(?:\*\*)?[^\w\s*`\[(<-]{0,3} ?[A-Z](?:[^.:;,!?\n]|\.(?=[0-9])){0,50}+:?(?:\*\*)?"
)
_NO_LEVEL = 7


@dataclass(frozen=True, slots=True)
class Published:
    items: tuple[Item, ...]
    passed_over: tuple[str, ...]
    """Text in a Known Issues section that is neither an issue nor a line that says there is none."""


@dataclass(slots=True)
class _Section:
    context: str
    """The headings above it."""
    blocks: list[Token] = field(default_factory=list)


def read_published(text: str, version: str, file: str) -> Published:
    """In a file of many releases, only the sections under a heading that names `version` are read."""
    state = BlockState()
    state.process(_as_markdown(text))
    BlockParser().parse(state)
    sections = list(_sections(_solid(state.tokens)))
    if not sections:
        raise InputError(
            "found no Known Issues section", file=file, hint="Expected a heading or a bullet of that name."
        )
    names = re.compile(rf"(?<![0-9.]){re.escape(version)}(?![-.]?\w)")
    own = [section for section in sections if names.search(section.context)]
    items: list[Item] = []
    passed_over: list[str] = []
    for section in own or sections:
        _collect(section.blocks, items, passed_over)
    links = state.env["ref_links"]
    resolved = (Item(_inline_links(item.text, links), item.heading) for item in items)
    return Published(tuple(resolved), tuple(passed_over))


def _as_markdown(text: str) -> str:
    """Give text that was pasted from a browser the bullets and empty lines of Markdown."""
    lines, in_fence, after_bullet = [], False, False
    for line in text.split("\n"):
        in_fence ^= bool(_FENCE.match(line))
        bullet = None if in_fence else _PASTED_BULLET.match(line)
        if bullet:
            indent = bullet[1].expandtabs(2)[:3] if bullet[2] in "•●‣·" else "    "
            line = f"{indent}- {line[bullet.end() :]}"
        elif not in_fence and (
            (line[:1].isalpha() and _SECTION.fullmatch(line))
            or (after_bullet and _PLAIN_HEADING.fullmatch(line))
        ):
            line = f"\n{line}"
        after_bullet = bool(bullet)
        lines.append(line)
    return "\n".join(lines) + "\n"


def _solid(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token["type"] != "blank_line"]


def _text(token: Token) -> str:
    return " ".join(line.strip() for line in token.get("text", "").strip().split("\n"))


def _sections(tokens: Sequence[Token]) -> Iterator[_Section]:
    above: dict[int, str] = {}
    section, level = None, 0
    for token in tokens:
        own_level, title = _as_heading(token, plain=section is None or level == _NO_LEVEL)
        is_end = _FOOTER.match(_text(token)) or (token["type"] == "thematic_break" and level == _NO_LEVEL)
        if section and (is_end or (own_level and own_level <= level)):
            yield section
            section = None
        if section:
            section.blocks.append(token)
            continue
        if own_level:
            above = {depth: text for depth, text in above.items() if depth < own_level} | {own_level: title}
        context = " ".join(above.values())
        if own_level and _SECTION.fullmatch(title):
            section, level = _Section(context), own_level
        else:
            yield from _nested_sections(token, context)
    if section:
        yield section


def _as_heading(token: Token, *, plain: bool) -> tuple[int, str]:
    """A block's level and title; level 0 if it is no heading. With `plain`, a short bare line is one too."""
    text = _text(token)
    if token["type"] == "heading":
        return token["attrs"]["level"], text
    if token["type"] == "block_html" and plain and (summary := _SUMMARY.search(token["raw"])):
        return _NO_LEVEL, summary[1].strip()
    is_bare = _PLAIN_HEADING.fullmatch(text) and not _NO_ISSUE.match(text) and not LABEL.match(text)
    if token["type"] == "paragraph" and plain and (is_bare or _SECTION.fullmatch(text)):
        return _NO_LEVEL, text
    return 0, ""


def _nested_sections(token: Token, context: str) -> Iterator[_Section]:
    """A bullet named Known Issues, or one that starts `Known issue:`."""
    children = _solid(token.get("children", ()))
    first, rest = (children[0], children[1:]) if token["type"] == "list_item" and children else (token, [])
    if rest and _SECTION.fullmatch(_text(first)):
        yield _Section(context, rest)
    elif lead := _INLINE_SECTION.match(_text(first)):
        item = {"children": [{"type": "paragraph", "text": _text(first)[lead.end() :]}, *rest]}
        yield _Section(context, [{"type": "list", "children": [item]}])
    else:
        for child in children:
            yield from _nested_sections(child, context)


def _collect(blocks: Sequence[Token], items: list[Item], passed_over: list[str]) -> None:
    """Each bullet is an issue. So is a paragraph with a lead-in, or a heading over prose, with what follows it."""
    has_list = any(block["type"] == "list" for block in blocks)
    found: list[tuple[str | None, list[Token]]] = []
    heading, in_prose = None, False
    for block in blocks:
        kind, text = block["type"], _text(block)
        if kind == "heading" and LABEL.fullmatch(f"{text.rstrip(':')}:"):
            kind, block = "paragraph", {"type": "paragraph", "text": (text := f"{text.rstrip(':')}:")}
        if kind in ("heading", "thematic_break"):
            heading, in_prose = text or None, False
        elif kind == "block_html":
            continue
        elif kind == "list":
            bullets = [_solid(item["children"]) for item in block["children"]]
            starts = [_text(bullet[0]) for bullet in bullets if bullet]
            if (in_prose or heading) and any(map(LABEL.match, starts)) and not in_prose:
                found.append((heading, [block]))
            elif in_prose and not all(map(has_lead_in, starts)):
                found[-1][1].append(block)
            else:
                found += [
                    (heading if _NO_ISSUE.match(heading or "") else None, each) for each in bullets if each
                ]
                in_prose = False
            heading = None
        elif heading and not has_lead_in(text):
            found.append((heading, [block]))
            heading, in_prose = None, True
        elif found and (kind != "paragraph" or LABEL.match(text)):
            found[-1][1].append(block)
        elif has_lead_in(text) or _NO_ISSUE.match(text):
            found.append((None, [block]))
            heading, in_prose = None, not _NO_ISSUE.match(text) or text.rstrip("*_").endswith(":")
        elif in_prose:
            found[-1][1].append(block)
        elif has_list:
            passed_over += [] if text.endswith(":") else [text or _markdown([block])]
        else:
            found.append((None, [block]))
    for heading, tokens in found:
        if not _NO_ISSUE.match(heading or _text(tokens[0])):
            items.append(Item(_markdown(tokens), heading))


def _markdown(tokens: Sequence[Token]) -> str:
    return "\n\n".join(filter(None, map(_block, _solid(tokens))))


def _block(token: Token) -> str:
    if token["type"] == "block_code":
        code = token["raw"].rstrip("\n")
        fence = token.get("marker") or "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
        return f"{fence}{token.get('attrs', {}).get('info', '')}\n{code}\n{fence}"
    if token["type"] == "list":
        is_ordered = token.get("attrs", {}).get("ordered")
        bullets = [_markdown(item["children"]) for item in token["children"]]
        if any(map(LABEL.match, bullets)):
            return "\n\n".join(bullets)
        marks = (f"{n}. " if is_ordered else "- " for n in range(1, len(bullets) + 1))
        return "\n".join(
            mark + bullet.replace("\n", "\n" + " " * len(mark))
            for mark, bullet in zip(marks, bullets, strict=True)
        )
    if token["type"] == "block_quote":
        inner = _markdown(token["children"])
        return inner if LABEL.match(inner) else "> " + inner.replace("\n", "\n> ")
    text = token.get("text", "").strip()
    # A table's rows, and a label on a line of its own, keep their line breaks.
    lines = [line.strip() for line in text.split("\n")]
    kept = "".join(("\n" if line[:1] == "|" or LABEL.match(line) else " ") + line for line in lines)
    return kept.strip() or str(token.get("raw", "")).strip()


def _inline_links(text: str, definitions: dict[str, Any]) -> str:
    """Write reference links out, as their definitions stay behind."""

    def inline(match: re.Match[str]) -> str:
        definition = definitions.get(unikey(match[2] or match[1]))
        return f"[{match[1]}]({definition['url']})" if definition else match[0]

    parts = split_code_spans(text)
    parts[::2] = [_REFERENCE.sub(inline, prose) for prose in parts[::2]]
    return "".join(parts)
