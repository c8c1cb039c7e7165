"""Building YAML's values from ruamel.yaml's events, and wording its errors."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from relnotes.errors import InputError
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.yaml import KeyPath, YamlDocument
from relnotes.limits import MAX_YAML_DEPTH, MAX_YAML_VALUES

# A long text counts as several values, or its aliases could stand for gigabytes.
_CHARS_PER_VALUE = 32
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_NUMBER_IN_LIST = lazy_pattern(r"^[^#\"'\n]*[\[{,] *+#[0-9]", re.MULTILINE)
_NUMBER_COMMENT = re.compile(r"[ \t]+#[0-9]")
_NUMBER_KEY = re.compile(r"^[ \t]+#[0-9]+:(?: *$| \{)", re.MULTILINE)
_QUOTE_HINT = "In YAML a '#' after a space starts a comment. Put the value in quotes, or write 123 for #123."
# Markdown that opens a value, or a colon inside one.
_UNQUOTED_TEXT = lazy_pattern(r"(?:^ *-|:) ++(?:[`@*%]|\[[^]]*+\][( ]\S)|: [^:,{}\[\]'\"]++: ")
_STRAYS = {
    "```": "Remove the Markdown fence around the text.",
    "\t": "Indent with spaces, not tabs.",
    "\u00a0": "A no-break space, as a web page has them, is here or on the line above. Type a plain space.",
}


def only_document(text: str, file: str) -> YamlDocument:
    if conflict := _CONFLICT.search(text):
        raise InputError(
            "the file has merge conflict markers",
            file=file,
            line=_line_at(text, conflict.start()),
            hint="Resolve the conflict, then run the command again.",
        )
    if key := _NUMBER_KEY.search(text):
        line = _line_at(text, key.start())
        raise InputError("this key would be read as a comment", file=file, line=line, hint=_QUOTE_HINT)
    documents = [
        document for document in every_document(text, file, strict=True) if document.data is not None
    ]
    if len(documents) > 1:
        raise documents[1].error((), "the file holds a second YAML document", "Remove the '---' above it.")
    return documents[0] if documents else YamlDocument(file, None, {})


def every_document(text: str, file: str, *, strict: bool) -> list[YamlDocument]:
    try:
        try:
            return _Builder(text, file, strict, pure=False).documents()
        except YAMLError:
            # The C parser is ten times faster, but refuses some YAML 1.2 and explains less.
            return _Builder(text, file, strict, pure=True).documents()
    except YAMLError as error:
        raise _syntax_error(error, text, file) from None
    except (AssertionError, OverflowError, ValueError) as error:
        # How ruamel.yaml answers an unknown %YAML version, and an escape beyond Unicode.
        raise InputError(f"not valid YAML: {error}", file=file) from None


def _syntax_error(error: YAMLError, text: str, file: str) -> InputError:
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    line, hint = _place_and_advice(error, text)
    return InputError(f"not valid YAML: {problem}", file=file, line=line, hint=hint)


def _place_and_advice(error: YAMLError, text: str) -> tuple[int, str | None]:
    marks = [mark for name in ("context_mark", "problem_mark") if (mark := getattr(error, name, None))]
    if not marks:
        return _line_at(text, getattr(error, "position", 0)), None
    number = _NUMBER_IN_LIST.search(text)
    if number and (line := _line_at(text, number.start())) <= marks[-1].line + 1:
        return line, _QUOTE_HINT
    lines = text.rstrip("\n").split("\n")
    line = min(marks[-1].line + 1, len(lines))
    nearby = "\n".join(lines[max(0, line - 2) : line])
    context = getattr(error, "context", None)
    within = f"This was {context} that starts on line {marks[0].line + 1}." if context and marks[1:] else None
    if _UNQUOTED_TEXT.search(lines[line - 1]):
        within = "Put text in quotes if it holds ': ', or starts with a sign such as `, * or [."
    return line, next((advice for sign, advice in _STRAYS.items() if sign in nearby), within)


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


class _Builder:
    """Builds values from the parser's events, which lets the limits apply before the work is done."""

    def __init__(self, text: str, file: str, strict: bool, *, pure: bool) -> None:
        self._events: Iterator[Any] = iter(YAML(typ="safe", pure=pure).parse(text))
        self._source = text.split("\n") if strict else []
        self._file = file
        self._strict = strict
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._lines: dict[KeyPath, int] = {}
        self._values = 0

    def documents(self) -> list[YamlDocument]:
        documents = []
        for event in self._events:
            if isinstance(event, events.DocumentStartEvent):
                root = next(self._events)
                self._lines = {(): root.start_mark.line + 1}
                documents.append(YamlDocument(self._file, self._value(root, ()), self._lines))
        return documents

    def _value(self, event: Any, path: KeyPath) -> Any:
        before = self._values
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                hint = "Put text in quotes if it starts with *."
                raise self._error(event, f"the alias *{event.anchor} names no finished anchor", hint)
            value, size = self._anchors[event.anchor]
            self._count(event, size)
            return value
        self._count(event, 1)
        if isinstance(event, events.ScalarEvent):
            value = self._scalar(event)
            self._count(event, len(event.value) // _CHARS_PER_VALUE)
        elif len(path) >= MAX_YAML_DEPTH:
            raise self._error(event, f"values are nested deeper than the limit of {MAX_YAML_DEPTH}")
        elif isinstance(event, events.SequenceStartEvent):
            value = self._sequence(path)
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _scalar(self, event: Any) -> str | None:
        if event.style:
            # As in JSON, two escapes may spell one character. Half of one cannot be printed.
            return str(event.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        end = event.end_mark
        if end.line < len(self._source) and _NUMBER_COMMENT.match(self._source[end.line], end.column):
            raise self._error(event, "the rest of this line would be read as a comment", _QUOTE_HINT)
        return None if event.value in _NULLS else str(event.value)

    def _sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), events.SequenceEndEvent):
            self._lines[*path, len(items)] = event.start_mark.line + 1
            items.append(self._value(event, (*path, len(items))))
        return items

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        while not isinstance(event := next(self._events), events.MappingEndEvent):
            key = self._value(event, (*path, "?"))
            if isinstance(key, dict | list):
                raise self._error(event, "a key must be text", "Put the value in quotes.")
            key = key if key is not None else getattr(event, "value", "")
            if self._strict and key in own:
                first = self._lines[*path, key]
                raise self._error(event, f"the key '{key}' is repeated; it was first on line {first}")
            self._lines[*path, key] = event.start_mark.line + 1
            value = self._value(next(self._events), (*path, key))
            bases = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(base, dict) for base in bases):
                for base in bases:
                    inherited = base | inherited
            else:
                own[key] = value
        return inherited | own if inherited else own

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > MAX_YAML_VALUES:
            message = (
                f"with its aliases expanded, the file has more than the limit of {MAX_YAML_VALUES:,} values"
            )
            raise self._error(event, message)

    def _error(self, event: Any, message: str, hint: str | None = None) -> InputError:
        return InputError(message, file=self._file, line=event.start_mark.line + 1, hint=hint)
