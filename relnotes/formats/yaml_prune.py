"""Taking keys and items out of a person's YAML file, and reordering its lists, by splicing text.

A person's comment moves with its item, and outlives it. `is_ours` tells the comments that go with theirs.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from relnotes.formats.text import SavedText, unix_lines
from relnotes.formats.yaml import KeyPath, YamlDocument, load_yaml
from relnotes.formats.yaml_edit import append_items, set_keys
from relnotes.formats.yaml_spans import Span, column, entry_end, line_end, line_start, read_spans
from relnotes.formats.yaml_splices import Splice, checked, refusal, spliced

IsOurs = Callable[[str], bool]

_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*+")
_EMPTY_LINES = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*+(?=[\r\n]))*+")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


def update_keys(
    text: str, values: Mapping[KeyPath, Any], *, file: str, is_ours: IsOurs = lambda _: False
) -> str:
    """Like `set_keys`, but None removes a key, and with it a mapping that it leaves empty."""
    text = set_keys(text, {path: value for path, value in values.items() if value is not None}, file=file)
    if None not in values.values():
        return text
    document = load_yaml(unix_lines(text), file)
    expected = deepcopy(document.data)
    gone: set[KeyPath] = set()
    for path in (path for path, value in values.items() if value is None):
        gone.update(_remove(expected, path))
    if not gone:
        return text
    root = read_spans(text)
    outermost = {path for path in gone if path[:-1] not in gone}
    cuts: list[Splice] = []
    for parent in {path[:-1] for path in outermost}:
        keys = {path[-1] for path in outermost if path[:-1] == parent}
        cuts += _without_keys(text, _span_at(root, parent, document), keys, is_ours)
    return checked(spliced(text, cuts), expected, document, min(outermost, key=len))


def arrange_items(
    text: str, key: str, plan: Sequence[Any], *, file: str, is_ours: IsOurs = lambda _: False
) -> str:
    """Make a top-level list follow `plan`, in which an int is an item's old place and all else is new."""
    count = len((load_yaml(unix_lines(text), file).data or {}).get(key) or ())
    new = [item for item in plan if not isinstance(item, int)]
    text = append_items(text, (key,), new, file=file)
    appended = iter(range(count, count + len(new)))
    order = [item if isinstance(item, int) else next(appended) for item in plan]
    if order == list(range(count + len(new))):
        return text
    document = load_yaml(unix_lines(text), file)
    span = _span_at(read_spans(text), (key,), document)
    if span.kind != "list" or (span.in_brackets and any(_comments(text, span, span.start, span.end))):
        raise refusal(document, (key,))
    if span.in_brackets:
        items = (text[span.children[at].start : span.children[at].end] for at in order)
        text = f"{text[: span.start]}[{', '.join(items)}]{text[span.end :]}"
    else:
        text = _in_order(text, span, order, is_ours)
    return checked(text, {**document.data, key: [document.data[key][at] for at in order]}, document, (key,))


def _remove(data: Any, path: KeyPath) -> Iterator[KeyPath]:
    """Yields the paths that are gone."""
    holders = [data]
    steps: list[Any] = []
    for step in path:
        holder = holders[-1]
        steps.append(step if isinstance(holder, list) else str(step))
        if not isinstance(holder, list) and (not isinstance(holder, dict) or steps[-1] not in holder):
            return
        holders.append(holder[steps[-1]])
    for depth in reversed(range(len(path))):
        del holders[depth][steps[depth]]
        yield tuple(steps[: depth + 1])
        if holders[depth] or not depth or isinstance(holders[depth - 1], list):
            return


def _without_keys(text: str, mapping: Span, keys: set[str | int], is_ours: IsOurs) -> Iterator[Splice]:
    children = mapping.children
    if mapping.in_brackets:
        if not any(_comments(text, mapping, mapping.start, mapping.end)):
            kept = (text[child.lead : child.end] for key, child in children.items() if key not in keys)
            yield mapping.start, mapping.end, f"{{{', '.join(kept)}}}"
        return
    newline, spans = SavedText(text).newline, list(children.values())
    for at, (key, child) in enumerate(children.items()):
        if key not in keys:
            continue
        start, end = line_start(text, child.lead), line_end(text, child.end)
        indent = " " * column(text, child.lead)
        comments = [comment for comment in _comments(text, child, child.lead, end) if not is_ours(comment)]
        if not text[start : child.lead].strip():
            below = _LINE_END.match(text, end)
            yield start, below.end() if below else end, "".join(indent + c + newline for c in comments)
        elif len(keys) == 1 and spans[1:] and not comments and not text[end : spans[at + 1].lead].strip():
            yield child.lead, spans[at + 1].lead, ""  # The next key takes its place after the dash.
        else:
            yield child.lead, end, (newline + indent).join(comments)


def _in_order(text: str, items: Span, order: Sequence[int], is_ours: IsOurs) -> str:
    first = start = line_end(text, items.after_lead)
    newline = SavedText(text).newline
    gaps, bodies, left, staying = [], [], [], set(order)
    for at, item in items.children.items():
        indent, end = column(text, item.lead), entry_end(text, item)
        empty = _EMPTY_LINES.match(text, start)
        body = empty.end() if empty else start
        gaps.append(text[start:body])
        bodies.append(text[body:end])
        comments = () if at in staying else _comments(text, item, start, end)
        left.append("".join(newline + " " * indent + c for c in comments if not is_ours(c)))
        start = end
    # A removed item's comments stay where it was: above the next item that is left.
    above, waiting = {}, ""
    for at, comments_left in enumerate(left):
        waiting += comments_left
        if at in staying:
            above[at], waiting = waiting, ""
    pieces = (
        (gaps[at or min(1, len(gaps) - 1)] if place else gaps[0]) + above[at] + bodies[at]
        for place, at in enumerate(order)
    )
    head = text[: items.after_lead] + ("" if order else " []") + text[items.after_lead : first]
    return head + "".join(pieces) + waiting + text[start:]


def _comments(text: str, span: Span, start: int, end: int) -> Iterator[str]:
    """Those between two places around a value. A `#` in a key or in a text is none."""
    written = [(each.start, each.end) for each in span.walk() if each.kind == "scalar"]
    written += [(each.lead, each.after_lead) for each in span.walk() if each.lead >= start]
    for first, last in [*sorted(written), (end, end)]:
        yield from _COMMENT.findall(text, start, max(start, first))
        start = max(start, last)


def _span_at(span: Span, path: KeyPath, document: YamlDocument) -> Span:
    for step in path:
        if step not in span.children:
            raise refusal(document, path)
        span = span.children[step]
    return span
