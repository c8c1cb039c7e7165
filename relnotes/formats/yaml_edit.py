"""Editing a person's YAML file by splicing text, so that every other byte stays as it was.

The text keeps its own line ends (`SavedText.raw`), and new lines follow them. Values are written as
`yaml_write` describes. Each result is read back, and refused unless it holds just the intended change.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from relnotes.formats.text import SavedText, unix_lines
from relnotes.formats.yaml import KeyPath, load_yaml
from relnotes.formats.yaml_spans import Span, column, entry_end, indentation, line_end, line_start, read_spans
from relnotes.formats.yaml_splices import Splice, checked, refusal, spliced
from relnotes.formats.yaml_write import Commented, Prose, as_read, flow, item_lines, key_lines, value_lines

__all__ = ["Commented", "Prose", "append_items", "set_keys"]

_EMPTY_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*+[\r\n]")
_AFTER_ITEM = re.compile(r"[ \t]*+(?P<comma>,?)[ \t]*+(?:#[^\r\n]*+)?(?=[\r\n])")
_DOCUMENT_END = re.compile(r"(?<![^\r\n])\.\.\.(?!\S)")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]{0,2}(?P<comment>[ \t]++#[^\r\n]*+)")
_NO_CHILDREN = re.compile(r"\[\s*\]|\{\s*\}")


def set_keys(text: str, values: Mapping[KeyPath, Any], *, file: str) -> str:
    """Set values in one pass, adding the keys and the mappings above them where they are missing.

    No path may lie within another. A number's key may be an int.
    """
    if not values:
        return text
    editor = _Editor(text, file)
    for path, value in values.items():
        editor.set(path, value)
    return editor.result()


def append_items(text: str, path: KeyPath, items: Sequence[Any], *, file: str) -> str:
    """Add items to the end of a list. A single value becomes a list, and a missing list is added:
    in flow style if `items` is a tuple of single values."""
    if not items:
        return text
    editor = _Editor(text, file)
    editor.append(path, items)
    return editor.result()


class _Editor:
    def __init__(self, text: str, file: str) -> None:
        self._text = text
        self._document = load_yaml(unix_lines(text), file)
        self._root = read_spans(text)
        self._style = indentation(text, self._root)
        self._expected = self._document.data
        self._replacements: list[tuple[Span, bool, Any]] = []
        self._additions: dict[KeyPath, tuple[Span, bool, Any]] = {}
        self._paths: list[KeyPath] = []

    def set(self, path: KeyPath, value: Any) -> None:
        span, in_brackets, depth = self._find(path)
        if depth == len(path):
            self._replacements.append((span, in_brackets, value))
        elif span.kind == "mapping" or self._data_at(path[:depth]) is None:
            keys = self._additions.setdefault(path[:depth], (span, in_brackets, {}))[2]
            for step in path[depth:-1]:
                keys = keys.setdefault(step, {})
            keys[path[-1]] = value
        else:
            raise refusal(self._document, self._as_loaded(path))
        self._expect(path, as_read(value))

    def append(self, path: KeyPath, items: Sequence[Any]) -> None:
        span, in_brackets, depth = self._find(path)
        old = self._data_at(path)
        if depth == len(path) and span.kind == "list" and not self._is_just_brackets(span):
            self._additions[path] = (span, in_brackets, list(items))
            self._expect(path, [*old, *as_read(list(items))])
        elif isinstance(old, dict):
            raise refusal(self._document, self._as_loaded(path))
        else:
            kept = [] if old is None else old if isinstance(old, list) else [old]
            values = [*map(_unquoted, kept), *items]
            is_short = isinstance(items, tuple) and not any(isinstance(as_read(v), dict) for v in values)
            self.set(path, tuple(values) if is_short else values)

    def result(self) -> str:
        splices = [splice for change in self._replacements for splice in self._replace(*change)]
        # Where two collections end at one place, the inner one's lines must come first.
        for path in sorted(self._additions, key=len, reverse=True):
            splices += self._add(*self._additions[path])
        newline = SavedText(self._text).newline
        edited = spliced(
            self._text, ((start, end, new.replace("\n", newline)) for start, end, new in splices)
        )
        return checked(edited, self._expected, self._document, self._as_loaded(self._paths[0]))

    def _find(self, path: KeyPath) -> tuple[Span, bool, int]:
        """The deepest span on the path, whether it stands inside brackets, and its depth."""
        span, in_brackets = self._root, False
        for depth, step in enumerate(path):
            child = span.children.get(step if span.kind == "list" else str(step))
            if child is None:
                return span, in_brackets, depth
            span, in_brackets = child, span.in_brackets
        return span, in_brackets, len(path)

    def _data_at(self, path: KeyPath) -> Any:
        data = self._document.data
        for step in path:
            if isinstance(data, list):
                data = data[step] if isinstance(step, int) and step < len(data) else None
            else:
                data = data.get(str(step)) if isinstance(data, dict) else None
        return data

    def _expect(self, path: KeyPath, value: Any) -> None:
        def changed(data: Any, rest: KeyPath) -> Any:
            if not rest:
                return value
            if isinstance(data, list):
                return [changed(item, rest[1:]) if at == rest[0] else item for at, item in enumerate(data)]
            return {**(data or {}), str(rest[0]): changed((data or {}).get(str(rest[0])), rest[1:])}

        self._paths.append(path)
        self._expected = changed(self._expected, path)

    def _replace(self, span: Span, in_brackets: bool, value: Any) -> list[Splice]:
        text = self._text
        if span is self._root:
            lines = (key_lines if isinstance(value, dict) else item_lines)(value, 0, self._style)
            return self._replace_root("\n".join(lines))
        if in_brackets:
            return [(span.start, span.end, f"{' ' if span.kind == 'empty' else ''}{flow(value)}")]
        if isinstance(value, str) and span.kind == "scalar" and text.startswith("|", span.start):
            value = Prose(value)
        head, body = value_lines(value, column(text, span.lead), self._style)
        below = "".join(f"\n{line}" for line in body)
        header = _BLOCK_HEADER.match(text, span.start, span.end)
        beside = header["comment"] if header else ""
        if line_start(text, span.start) <= span.after_lead:
            start = span.start if head and span.kind != "empty" else span.after_lead
            end = line_end(text, span.end)
            return [
                (start, span.end, head[1:] if start > span.after_lead else head),
                (end, end, beside + below),
            ]
        # The old value starts on a later line, and the comments above it stay.
        before = len(text[: line_start(text, span.start)].removesuffix("\n").removesuffix("\r"))
        end = line_end(text, span.end)
        comment = (beside or text[span.end : end]).strip()
        kept = f"\n{' ' * column(text, span.lead)}{comment}" if comment else ""
        if head.startswith(" |") and before > line_end(text, span.after_lead):
            head, below = f" {flow(value, nested=False)}", ""
        return [(span.after_lead, span.after_lead, head), (before, end, below + kept)]

    def _replace_root(self, lines: str) -> list[Splice]:
        text, root = self._text, self._root
        if root.kind != "empty":
            return [(root.start, root.end, f"\n{lines}" if column(text, root.start) else lines)]
        closing = _DOCUMENT_END.search(text)
        end = closing.start() if closing else len(text)
        return [(end, end, f"\n{lines}\n" if column(text, end) else f"{lines}\n")]

    def _add(self, span: Span, in_brackets: bool, new: Any) -> list[Splice]:
        """Add a dict's keys, or a list's items, to the collection at `span`."""
        text, children = self._text, list(span.children.values())
        if not children and (not span.in_brackets or self._is_just_brackets(span)):
            return self._replace(span, in_brackets, new)
        if not children:
            return [(span.end - 1, span.end - 1, flow(new)[1:-1])]
        last = children[-1]
        if span.in_brackets:
            return self._add_in_brackets(last, new)
        indent = column(text, last.lead)
        if isinstance(new, list) and any(
            _EMPTY_LINE.search(text, a.end, b.lead) for a, b in pairwise(children)
        ):
            new = [replace(i if isinstance(i, Commented) else Commented(i), spaced=True) for i in new]
        end = entry_end(text, last)
        lines = (key_lines if isinstance(new, dict) else item_lines)(new, indent, self._style)
        return [(end, end, "".join(f"\n{line}" for line in lines))]

    def _add_in_brackets(self, last: Span, new: Any) -> list[Splice]:
        text = self._text
        entries = [flow({key: new[key]})[1:-1] for key in new] if isinstance(new, dict) else map(flow, new)
        indent, rest = text[line_start(text, last.lead) : last.lead], _AFTER_ITEM.match(text, last.end)
        if indent.strip() or not rest:
            return [(last.end, last.end, "".join(f", {entry}" for entry in entries))]
        lines = ",".join(f"\n{indent}{entry}" for entry in entries) + rest["comma"]
        return [(last.end, last.end, "" if rest["comma"] else ","), (rest.end(), rest.end(), lines)]

    def _is_just_brackets(self, span: Span) -> bool:
        """With no item between them, and no comment."""
        return bool(_NO_CHILDREN.fullmatch(self._text, span.start, span.end))

    def _as_loaded(self, path: KeyPath) -> KeyPath:
        """A mapping's keys are loaded as text, even numbers."""
        return tuple(
            step if isinstance(self._data_at(path[:at]), list) else str(step) for at, step in enumerate(path)
        )


def _unquoted(value: Any) -> Any:
    is_number = isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,17}", value)
    return int(value) if is_number else value
