"""Writing entries in the file's own layout, by splicing text: a YAML round trip would rewrite history."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from relnotes.errors import InputError
from relnotes.features.perf.blocks import Block, as_bytes, essence, is_comment
from relnotes.features.perf.entries import FieldValue, PerfEntry
from relnotes.features.perf.schema import DESCRIPTION, KEYS, LINK, SCENARIOS

_PLAIN = re.compile(r"https?://[\w./:~-]*\w|(?:[A-Za-z]|(?!0[xo])[0-9](?=.*[g-zG-Z]))[A-Za-z0-9_.*/+-]*")
_NOT_TEXT = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s\[,])(?:"(?:\\.|[^"\\])*+"|'(?:''|[^'])*+')|(?<!\S)(#.*)""")
_ITEM_INDENT = "    "


def format_entry(entry: PerfEntry) -> str:
    fields = dict(entry.fields)
    scenarios = {SCENARIOS: fields.pop(SCENARIOS)} if SCENARIOS in fields else {}
    ordered = {KEYS: entry.keys, **scenarios, DESCRIPTION: entry.description, LINK: entry.link, **fields}
    return _format_fields(ordered)


def separator(history: str) -> str:
    """What comes between old bytes and the first new entry."""
    if not history or history.endswith(("\n\n", "\n\r\n")) or history == "\n":
        return ""
    return "\n" if history.endswith("\n") else "\n\n"


def append(history: str, bodies: Iterable[str]) -> str:
    added = "\n".join(bodies)
    return f"{history}{separator(history)}{added}" if added else history


def with_fields(block: Block, changes: Mapping[str, FieldValue]) -> str:
    """The entry with some fields set. The lines of other fields, and of items that stay, are kept."""
    wanted = block.values | {name: as_yaml_value(value) for name, value in changes.items()}
    body = block.body
    for name, value in changes.items():
        body = _with_field(Block(body, 0, 1), name, value)
    # An entry in a layout that cannot be spliced, such as one line in braces, is written afresh.
    is_spliced = Block(body, 0, 1).values == wanted
    return body if is_spliced else _with_comments_of(block.body, _format_fields(wanted))


def as_yaml_value(value: FieldValue) -> str | list[str]:
    """The value as reading it from the file would give it."""
    if isinstance(value, tuple):
        return list(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _with_field(block: Block, name: str, value: FieldValue) -> str:
    values = block.values
    if values.get(name) == as_yaml_value(value):
        return block.body
    if name not in values:
        return f"{block.body}  {_format_field(name, value)}"
    lines = [f"{line}\n" for line in block.body.split("\n")[:-1]]
    start = block.line_of(name) - 1
    end = min((line for other in values if (line := block.line_of(other) - 1) > start), default=len(lines))
    while end > start + 1 and _is_aside(lines[end - 1]):
        end -= 1
    if start >= len(lines):
        return block.body
    old = values[name] if isinstance(values[name], list) else []
    starts = [block.line_of(name, index) - 1 for index in range(len(old))]
    is_block_list = starts and all(start < at < end and lines[at].lstrip().startswith("-") for at in starts)
    if isinstance(value, tuple) and is_block_list:
        spans = zip(old, starts, [*starts[1:], end], strict=True)
        written = [(str(item), "".join(lines[begin:stop])) for item, begin, stop in spans]
        start, new = starts[0], _with_items(name, written, value)
    else:
        new = lines[start].partition(name)[0] + _format_field(name, value)
        new = _with_comments_of("".join(lines[start:end]), new)
    return "".join([*lines[:start], new, *lines[end:]])


def _with_items(name: str, written: Sequence[tuple[str, str]], items: Sequence[str]) -> str:
    """`written` has each old item with its lines. The comments of one that goes stay where they were."""
    indent = written[0][1].partition("-")[0]
    kept, last = {"": ""}, ""
    for item, text in written:
        if item in items and item not in kept:
            kept[item], last = text, item
        else:
            kept[last] += "".join(f"{indent}{comment}\n" for comment in _comments(text))
    return kept[""] + "".join(kept.get(item) or _format_item(name, item, indent) for item in items)


def _with_comments_of(old: str, new: str) -> str:
    comments = _comments(old)
    return new.replace("\n", f"  {' '.join(comments)}\n", 1) if comments else new


def _comments(text: str) -> list[str]:
    return list(filter(None, _QUOTED_OR_COMMENT.findall(text)))


def _is_aside(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _format_fields(fields: Mapping[str, Any]) -> str:
    return "- " + "  ".join(_format_field(name, value) for name, value in fields.items())


def _format_field(name: str, value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"{_scalar(name)}:\n" + "".join(_format_item(name, item, _ITEM_INDENT) for item in value)
    return f"{_scalar(name)}: {_scalar(value)}\n"


def _format_item(name: str, item: Any, indent: str) -> str:
    return f"{indent}- {_quoted(item) if name == DESCRIPTION else _scalar(item)}\n"


def _scalar(value: Any) -> str:
    is_plain = isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT
    return str(value) if is_plain else _quoted(value)


def _quoted(value: Any) -> str:
    text = as_bytes(json.dumps(value, ensure_ascii=False)).decode(errors="replace")
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def require_open_list(history: str, file: str) -> None:
    """Refuse a history that would not read as one list with an entry after it."""
    lines = essence(history)
    if "..." in lines:
        raise InputError(
            "nothing can be appended, as `...` ends the YAML document",
            file=file,
            hint="Remove that line on the default branch.",
        )
    if not is_comment(history) and not any(line == "-" or line.startswith("- ") for line in lines):
        raise InputError(
            "nothing can be appended, as the file is not a list of entries",
            file=file,
            hint="Each entry starts `- config-keys:` at the start of a line; a file with none is empty.",
        )
