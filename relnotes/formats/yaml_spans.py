"""Where each value of a YAML document stands in its text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from relnotes.formats.yaml_write import Indentation

_TO_DASH = re.compile(r"(?:[&!]\S*+|\s|#[^\r\n]*+)*+(?=-)")
_TO_COLON = re.compile(r"(?:\s|#[^\r\n]*+)*+:")
_LINE_END = re.compile(r"[\r\n]|\Z")
_COMMENT_LINE = re.compile(r"(?:\r\n|\r|\n)( *+)#[^\r\n]*+")


@dataclass(slots=True)
class Span:
    kind: Literal["scalar", "empty", "alias", "list", "mapping"]
    start: int
    end: int
    """Past its last character, before any comment or empty line."""
    in_brackets: bool = False
    """True for a collection in flow style."""
    lead: int = 0
    """Where its key or its dash starts."""
    after_lead: int = 0
    """Past its key's colon, or its dash."""
    children: "dict[str | int, Span]" = field(default_factory=dict)

    def walk(self) -> "Iterator[Span]":
        yield self
        for child in self.children.values():
            yield from child.walk()


def read_spans(text: str) -> Span:
    """The root of a text that `load_yaml` has accepted."""
    stream = iter(_events(text))
    root = Span("empty", len(text), len(text))
    for event in stream:
        if isinstance(event, events.DocumentStartEvent):
            root = _span(next(stream), stream, text, event.end_mark.index)
            if root.kind != "empty":
                break
    return root


def _events(text: str) -> list[Any]:
    """The C parser is ten times faster, but refuses some YAML 1.2, and some of its builds count in bytes."""
    with suppress(YAMLError):
        found = list(YAML(typ="safe").parse(text))
        if found[-1].end_mark.index == len(text):
            return found
    return list(YAML(typ="safe", pure=True).parse(text))


def _span(event: Any, stream: Iterator[Any], text: str, position: int) -> Span:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, events.AliasEvent):
        return Span("alias", start, end)
    if isinstance(event, events.ScalarEvent):
        if not event.style and not event.value and not event.anchor and not event.tag:
            return Span("empty", position, position)
        if event.style in ("|", ">"):
            keeps_empty_lines = event.value.endswith("\n\n")
            written = text[start:end]
            end = start + len(
                written.removesuffix("\n").removesuffix("\r") if keeps_empty_lines else written.rstrip()
            )
        return Span("scalar", start, end)

    is_list = isinstance(event, events.SequenceStartEvent)
    span = Span("list" if is_list else "mapping", start, start, bool(event.flow_style))
    while not isinstance(event := next(stream), events.CollectionEndEvent):
        name: str | int = len(span.children)
        lead = after_lead = event.start_mark.index
        if not is_list:
            name, colon = getattr(event, "value", ""), _TO_COLON.match(text, event.end_mark.index)
            after_lead = colon.end() if colon else event.end_mark.index
            event = next(stream)
        elif not span.in_brackets and (dash := _TO_DASH.match(text, span.end)):
            lead, after_lead = dash.end(), dash.end() + 1
        child = span.children[name] = _span(event, stream, text, after_lead)
        child.lead, child.after_lead, span.end = lead, after_lead, child.end
    if span.in_brackets:
        span.end = max(span.end, event.end_mark.index if text[event.start_mark.index] in "]}" else 0)
    return span


def line_start(text: str, position: int) -> int:
    start = text.rfind("\n", 0, position) + 1
    return text.rfind("\r", start, position) + 1 or start


def line_end(text: str, position: int) -> int:
    found = _LINE_END.search(text, position)
    return found.start() if found else position


def entry_end(text: str, span: Span) -> int:
    """The end of a key's or an item's last line. A comment that is indented under it belongs to it."""
    indent, end = column(text, span.lead), line_end(text, span.end)
    while (comment := _COMMENT_LINE.match(text, end)) and len(comment[1]) > indent:
        end = comment.end()
    return end


def column(text: str, position: int) -> int:
    return position - line_start(text, position)


def indentation(text: str, root: Span) -> Indentation:
    """The file's own manner of indenting, by its first example of each kind."""
    found: dict[str, int] = {}
    for span in root.walk():
        if span.in_brackets or not span.children:
            continue
        first = next(iter(span.children.values()))
        if span.kind == "list" and first.kind != "empty" and line_start(text, first.start) <= first.lead:
            found.setdefault("item", first.start - first.lead)
        if span is not root and text[span.after_lead - 1] == ":":
            step = column(text, first.lead) - column(text, span.lead)
            found.setdefault("dash" if span.kind == "list" else "mapping", step)
    mapping = found.get("mapping") or found.get("dash") or 2
    return Indentation(mapping, found.get("dash", mapping), found.get("item", 2))
