"""Finding the known issues in published notes.

Only mistune's block parser runs, so that each paragraph's Markdown is kept as it was written.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from mistune import BlockParser, BlockState

from relnotes.errors import InputError
from relnotes.features.known_issues.blocks import Token, as_markdown, inline_links, line_of, solid
from relnotes.features.known_issues.entries import LABEL, Item, has_lead_in
from relnotes.formats.markdown import marking_code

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
_PASTED_BULLET = re.compile(r"^([ \t]*+)([•●‣·◦○▪■])[ \t]*+")
_LONE_BULLET = re.compile(r"^([ \t]*+[•●‣·◦○▪■])[ \t]*+\n\s*+(?![•●‣·◦○▪■#])", re.MULTILINE)
# Control characters, and the no-break spaces that a browser leaves in copied text.
_AS_SPACE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\xa0\u202f]")
_INTRO = re.compile(r"\b(?:following|these|below|issues)\b", re.IGNORECASE)
_ABOUT_PAGE = re.compile(
    r"this (?:page|document|section|file) (?:[a-z]+s|will)\b.{0,200}\b(?:issues|problems|limitations|bugs)\b",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"{_ABOUT_PAGE.pattern}"
    r"|[^.:]{0,80}\b(?:known|following) (?:issues|problems|limitations|bugs)\b",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"<summary>(?:<\w+>)*+([^<]*+)", re.IGNORECASE)
_TAG = re.compile(r"<summary>[^<]*+</summary>|<[^<>]*+>")
_PLAIN_HEADING = re.compile(
    r"(?:\*\*)?[^\w\s*`\[(<-]{0,3} ?[A-Z](?:[^.:;,!?\n]|\.(?=[0-9])){0,50}+(?::\*\*)?"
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
    state.process(_tidy_paste(text))
    BlockParser().parse(state)
    sections = list(_sections(solid(state.tokens)))
    if not sections:
        raise InputError(
            "found no Known Issues section", file=file, hint="Expected a heading or a bullet of that name."
        )
    names = re.compile(rf"(?<![0-9.]){re.escape(version)}(?![-.]?\w)")
    own = [section for section in sections if names.search(section.context)]
    parts = (part for section in own or sections for part in _by_heading(section.blocks))
    passed_over: list[str] = []
    items = [item for above, body in parts for item in _read_part(above, body, passed_over)]
    links = state.env["ref_links"]
    resolved = (replace(item, text=inline_links(item.text, links)) for item in items)
    return Published(tuple(resolved), tuple(passed_over))


def _tidy_paste(text: str) -> str:
    """Give text that was pasted from a browser the bullets and empty lines of Markdown."""
    lines, after_bullet = [], False
    for line, in_fence in marking_code(_LONE_BULLET.sub(r"\1 ", _AS_SPACE.sub(" ", text)).split("\n")):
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


def _sections(tokens: Sequence[Token]) -> Iterator[_Section]:
    above: dict[int, str] = {}
    section, level = None, 0
    for token in tokens:
        own_level, title = _as_heading(token, plain=section is None or level == _NO_LEVEL)
        is_rule = token["type"] == "thematic_break" or token.get("raw", "").startswith("</details>")
        is_end = _FOOTER.match(line_of(token)) or (is_rule and level == _NO_LEVEL)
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
    text = line_of(token)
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
    children = solid(token.get("children", ()))
    first, rest = (children[0], children[1:]) if token["type"] == "list_item" and children else (token, [])
    if rest and _SECTION.fullmatch(line_of(first)):
        yield _Section(context, rest)
    elif lead := _INLINE_SECTION.match(line_of(first)):
        item = {"children": [{"type": "paragraph", "text": line_of(first)[lead.end() :]}, *rest]}
        yield _Section(context, [{"type": "list", "children": [item]}])
    else:
        for child in children:
            yield from _nested_sections(child, context)


def _by_heading(blocks: Sequence[Token]) -> Iterator[tuple[list[str], list[Token]]]:
    """A section's parts, each with the subheadings above it. One that only heads deeper ones is no part."""
    above: list[Token] = []
    body: list[Token] = []
    for block in blocks:
        label = f"{line_of(block).rstrip(':')}:"
        if block["type"] == "heading" and LABEL.fullmatch(label):
            body.append({"type": "paragraph", "text": label})
        elif block["type"] == "heading":
            outer = [heading for heading in above if heading["attrs"]["level"] < block["attrs"]["level"]]
            if body or outer != above:
                yield list(map(line_of, above)), body
            above, body = [*outer, block], []
        elif block["type"] != "thematic_break" and not (block["type"] == "block_html" and _is_markup(block)):
            body.append(block)
    yield list(map(line_of, above)), body


def _is_markup(block: Token) -> bool:
    return bool(block["raw"].lstrip().startswith("<!--") or not _TAG.sub("", block["raw"]).strip())


def _bullets(block: Token) -> list[list[Token]]:
    found = (solid(item["children"]) for item in block["children"]) if block["type"] == "list" else ()
    return list(filter(None, found))


def _describes_heading(body: Sequence[Token]) -> bool:
    """Whether the heading is an issue's title, and not the name of a group of issues."""
    starts = [line_of(bullet[0]) for block in body[:2] for bullet in _bullets(block)]
    if body and body[0]["type"] == "list":
        return any(map(LABEL.match, starts))
    first = line_of(body[0]) if body else ""
    is_intro = bool(starts) and all(map(has_lead_in, starts))
    return not (has_lead_in(first) or is_intro or _NO_ISSUE.match(first) or _ABOUT_PAGE.match(first))


def _read_part(above: Sequence[str], body: Sequence[Token], passed_over: list[str]) -> list[Item]:
    """Each bullet is an issue. So is a paragraph with a lead-in, or a heading over prose, with what follows it."""
    if any(map(_NO_ISSUE.match, above)):
        return []
    if above and above[-1] and _describes_heading(body):
        return [Item(as_markdown(body), heading=above[-1], group=_group(above[:-1]))]
    has_list = any(block["type"] == "list" for block in body)
    found: list[list[Token]] = []
    in_prose = False
    for block in body:
        text, bullets = line_of(block), _bullets(block)
        is_opening = not found and _OPENING.match(text)
        if bullets and not (in_prose and _continues(found[-1], bullets)):
            found += bullets
            in_prose = False
        elif found and (block["type"] != "paragraph" or LABEL.match(text)):
            found[-1].append(block)
        elif has_lead_in(text) or _NO_ISSUE.match(text) or not (in_prose or has_list or is_opening):
            found.append([block])
            in_prose = text.rstrip("*_").endswith(":") or (has_lead_in(text) and not _NO_ISSUE.match(text))
        elif in_prose:
            found[-1].append(block)
        elif not ((text.endswith(":") and _INTRO.search(text)) or (is_opening and ". " not in text)):
            passed_over.append(as_markdown([block]))
    group = _group(above)
    return [Item(as_markdown(each), group=group) for each in found if not _NO_ISSUE.match(line_of(each[0]))]


def _group(headings: Sequence[str]) -> str | None:
    """The component that headings name. One such as `New issues` names none."""
    return ", ".join(heading for heading in headings if heading and "issue" not in heading.lower()) or None


def _continues(prose: Sequence[Token], bullets: Sequence[Sequence[Token]]) -> bool:
    return bool(_NO_ISSUE.match(line_of(prose[0]))) or not all(has_lead_in(line_of(b[0])) for b in bullets)
