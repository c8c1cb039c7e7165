"""Turning the text of a published issue into a ledger entry, with none of its words lost."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any

import mistune

from relnotes.features.known_issues.schema import Issue
from relnotes.formats.markdown import code, split_code_spans
from relnotes.formats.schema import validate
from relnotes.formats.titles import one_line
from relnotes.formats.yaml import YamlDocument
from relnotes.model.versions import Tag

LABEL = re.compile(
    r"[*_]{0,2}(?:(?P<symptom>symptoms?)|(?P<affected>affected)|(?P<unaffected>not affected|unaffected)"
    r"|(?P<cause>(?:root )?cause)|(?P<workaround>(?:temporary |suggested |recommended )?work[ -]?arounds?)"
    r"|(?P<mitigations>mitigations?(?:,? \(?in order of preference\)?)?)"
    r"|(?P<target>(?:target(?:ed)?|planned) fix(?: version)?|fix target(?:ed)?))"
    r"(?:[*_]{1,2}:|:[*_]{1,2}(?=\s|$)|:(?=\s|$))\s*+",
    re.IGNORECASE,
)
_BOLD = re.compile(r"(\*\*|__)(?=\S)(?P<title>[^\n]{1,500}?)\1(?P<colon> ?:| [-–—])?\s*+")
# Bold words that open a further paragraph of the same issue.
_DETAIL = re.compile(
    r"[*_]{2}(?:description|details?|impact|status|severity|notes?|issue|problem|tracking|fix|resolution|solution)"
    r":?[*_]{2}",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?=\s++[^a-z]|\s*+\Z)|(?=\n)")
_BEFORE_LABEL = re.compile(r"\A|(?<=[.!?;)`])[ ]++|\n\s*+")
_LINK = re.compile(r"\[[^\[\]]*+\]\([^()\s]*+\)")
_LIST_ITEM = re.compile(r"^(?:[-*+]|[0-9]{1,9}[.)]) ", re.MULTILINE)
_NUMBERED = re.compile(r"(?:^|(?<=[.!?] ))\([0-9]{1,2}\) ")
_ALTERNATIVE = re.compile(r"; (?:or )?")
_WORD = re.compile(r"[^\W_]+")
_TAG = re.compile(r"\A(\*\*|__)(?P<tags>(?:\[[^\[\]\n]{1,40}\] ?){1,4}):?\1(?: ?:| [-–—])?\s*+(?=\S)")
# At a clause's start, so that `will be fixed in` and `not fixed in` are none.
_FIXED = re.compile(
    r"(?:^|[^\w\s*]|\b(?:was|been|is|now))[\s*_]{0,6}(?:fixed|resolved) (?:in|by)[*_: ]{1,6}(?:version |release )?"
    r"[\[`]?(?:#(?P<number>[1-9][0-9]{0,8})\b|(?P<version>v?[0-9]++(?:\.[0-9]++)++(?:[-.]?[a-z]++\.?[0-9]++)?))",
    re.IGNORECASE | re.MULTILINE,
)
_UNFINISHED = re.compile(
    r"\b(?:until|once)\b.{0,80}\b(?:fixed|resolved)"
    r"|\b(?:fixed|resolved)\b.{0,80}\b(?:part(?:ial)?ly|only|but)\b",
    re.IGNORECASE,
)
_MAX_TITLE = 200
_MAX_ID = 48


@dataclass(frozen=True, slots=True)
class Item:
    """One issue of published notes, in Markdown."""

    text: str
    heading: str | None = None
    """Its title, where that was a heading."""
    group: str | None = None
    """The heading that it shared with other issues, such as a component's name."""


def has_lead_in(text: str) -> bool:
    return bool(_BOLD.match(text)) and not LABEL.match(text) and not _DETAIL.match(text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def as_issue(item: Item, since: Tag) -> Issue:
    written, text = (item.heading, item.text) if item.heading else _split_title(item.text)
    title, links = _plain(written)
    if len(title) > _MAX_TITLE or not one_line(title):
        title = textwrap.shorten(one_line(title), _MAX_TITLE // 2, placeholder="…") or "Untitled"
        text, links = f"{item.heading or ''}\n\n{item.text}".strip(), []
    slug = textwrap.shorten(" ".join(words_of(title)), _MAX_ID, placeholder="").replace(" ", "-") or "issue"
    named = {"id": slug, "title": title, "since": since.name, "links": links, "affected": item.group}
    return validate(Issue, YamlDocument("", named | _fields(text) | _fix(item), {}))


def _fix(item: Item) -> dict[str, Any]:
    """What an issue that is marked `Fixed in …` names, as it was written."""
    text = "\n".join(filter(None, (item.group, item.heading, item.text)))
    for clause in re.split(r"(?<=[.;])\s|\n", text):
        if (found := _FIXED.search(clause)) and not _UNFINISHED.search(clause):
            return {"fixed_by": [found["number"]]} if found["number"] else {"fixed_in": [found["version"]]}
    return {}


def _masked(text: str) -> str:
    """The text with its code and links blanked out, so that a search finds only prose, at the same places."""
    parts = split_code_spans(text)
    parts[1::2] = [f"`{'x' * (len(span) - 2)}`" for span in parts[1::2]]
    return _LINK.sub(lambda link: f"[{'x' * (len(link[0]) - 2)})", "".join(parts))


def _split_title(text: str) -> tuple[str, str]:
    """A bold lead-in, else what stands before a colon, else the first sentence."""
    # A bold `[tag]` only says where the sentence after it belongs.
    text = _TAG.sub(lambda tag: f"{tag['tags'].strip()} ", text)
    masked = _masked(text)
    if has_lead_in(masked) and (bold := _BOLD.match(masked)):
        title, rest = text[slice(*bold.span("title"))], text[bold.end() :]
        if bold["colon"] or title.endswith((":", ".")) or not rest[:1].islower():
            return title.rstrip(":. "), rest
    end = _SENTENCE_END.search(masked)
    stop, after = end.span() if end else (len(text), len(text))
    if LABEL.match(masked):
        return text[:stop], text
    if 0 < (colon := masked.find(": ", 0, stop)) <= _MAX_TITLE:
        return text[:colon], text[colon + 1 :].strip()
    return text[: stop if text[stop:after] == "." else after].rstrip(":"), text[after:].strip()


def _plain(markdown: str) -> tuple[str, list[str]]:
    """A title as plain text with its code spans, and the addresses that it linked."""
    links: list[str] = []

    def walk(tokens: Sequence[dict[str, Any]]) -> Iterator[str]:
        for token in tokens:
            if url := token.get("attrs", {}).get("url"):
                links.append(url)
            if token["type"] == "codespan":
                yield code(token["raw"])
            else:
                yield from (
                    walk(token["children"]) if "children" in token else [unescape(token.get("raw", " "))]
                )

    return "".join(walk(mistune.InlineParser()(markdown, {"ref_links": {}}))).strip(), links


def _fields(text: str) -> dict[str, Any]:
    masked = _masked(text)
    found = (LABEL.match(masked, gap.end()) for gap in _BEFORE_LABEL.finditer(masked))
    # A label that comes again stays in the text of the field that it is in.
    firsts = {label.lastgroup or "": label for label in reversed(list(filter(None, found)))}
    labels = sorted(firsts.values(), key=lambda label: label.start())
    ends = [*(label.start() for label in labels), len(text)]
    values = {
        str(label.lastgroup): text[label.end() : end].strip()
        for label, end in zip(labels, ends[1:], strict=True)
    }
    fields: dict[str, Any] = dict(values)
    fields["symptom"] = " ".join(filter(None, (text[: ends[0]].strip(), values.get("symptom"))))
    notes = []
    if values.get("mitigations"):
        fields["mitigations"], rest = _mitigations(values["mitigations"])
        notes.append(rest)
    if values.get("target"):
        fields["target"], rest = _first_sentence(values["target"])
        notes.append(rest)
    fields["note"] = " ".join(filter(None, notes))
    return {key: value for key, value in fields.items() if value}


def _first_sentence(text: str) -> tuple[str, str]:
    """It, without its full stop, and the rest."""
    end = None if _LIST_ITEM.match(text) else _SENTENCE_END.search(_masked(text))
    return (text[: end.end()].removesuffix("."), text[end.end() :].strip()) if end else (text, "")


def _mitigations(text: str) -> tuple[list[str], str]:
    """The options, from a list, from `(1) … (2) …` or from `this; or that`, and any text after them."""
    masked = _masked(text)
    if _LIST_ITEM.match(text):
        after = re.search(r"\n\n(?=\S)", masked)
        end = after.start() if after else len(text)
        return _split(text[:end], _LIST_ITEM), text[end:].strip()
    if _NUMBERED.match(text):
        return _split(text, _NUMBERED), ""
    first, rest = _first_sentence(text)
    return (_split(first, _ALTERNATIVE), rest) if "; or " in _masked(first) else ([text], "")


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    gaps = [gap.span() for gap in separator.finditer(_masked(text))]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    options = (text[start:end].strip().partition("\n") for start, end in zip(starts, ends, strict=True))
    return [f"{first}{newline}{textwrap.dedent(rest)}" for first, newline, rest in options if first]
