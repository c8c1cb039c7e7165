"""JSON, TOML and YAML as plain data with the line of every value. Numbers stay text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from relnotes.formats.json import reading_json
from relnotes.formats.toml import load_toml
from relnotes.formats.yaml import KeyPath, YamlDocument, load_yaml_documents

_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\]++|\\.)*+"'
    r"|'[^']*+'"
    r"|#[^\n]*+"
    r"|[^\s\"'#\[\]{},.:=]++"
    r"|[^ \t]",
    re.DOTALL,
)
_START = re.compile(r'(?:\s|#.*)*+(?:(?P<json>\{\s*+")|(?P<toml>\[++[\w.-]++\]|[\w.-]++ *+=))')


def load_documents(text: str, file: str) -> list[YamlDocument]:
    """By the file's suffix, else by its start: `Cargo.lock` is TOML, `flake.lock` JSON and `Chart.lock` YAML."""
    kind = file.lower().rpartition(".")[2]
    if kind not in ("json", "toml", "yaml", "yml") and (start := _START.match(text)):
        kind = start.lastgroup or kind
    if kind == "json":
        return [load_json_document(text, file)]
    if kind == "toml":
        return [load_toml_document(text, file)]
    return load_yaml_documents(text, file)


def load_json_document(text: str, file: str) -> YamlDocument:
    with reading_json(file):
        data = json.loads(text, parse_float=str, parse_int=str) if text.strip() else None
        return YamlDocument(file, data, _LineFinder(text).in_json())


def load_toml_document(text: str, file: str) -> YamlDocument:
    return YamlDocument(file, load_toml(text, file), _LineFinder(text).in_toml())


def value_at(document: YamlDocument, *path: str | int) -> Any:
    value = document.data
    for step in path:
        if isinstance(value, list) and isinstance(step, int):
            value = value[step]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def text_at(document: YamlDocument, *path: str | int) -> str | None:
    value = value_at(document, *path)
    return value.strip() or None if isinstance(value, str) else None


def table_at(document: YamlDocument, *path: str | int) -> dict[str, Any]:
    return _expect(document, path, dict, "a table") or {}


def list_at(document: YamlDocument, *path: str | int) -> list[Any]:
    return _expect(document, path, list, "a list") or []


def lines_at(document: YamlDocument, *path: str | int) -> tuple[int, ...]:
    line = document.line(path)
    return (line,) if line else ()


def _expect(document: YamlDocument, path: KeyPath, kind: type, words: str) -> Any:
    value = value_at(document, *path)
    if value is not None and not isinstance(value, kind):
        raise document.error(path, f"expected {words} at {'.'.join(map(str, path)) or 'the top'}")
    return value


class _LineFinder:
    """The standard parsers keep no positions. This walks text that they have accepted."""

    def __init__(self, text: str) -> None:
        self._tokens: Iterator[str] = iter(_TOKEN.findall(text))
        self._token = ""
        self._line = 1
        self._lines: dict[KeyPath, int] = {}
        self._advance()

    def in_json(self) -> dict[KeyPath, int]:
        self._skip("\n")
        self._value(())
        return self._lines

    def in_toml(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        last_index: dict[KeyPath, int] = {}
        while self._skip("\n"):
            if self._token != "[":
                self._pair(table)
                continue
            is_array = self._advance() == "["
            self._skip("[")
            table = ()
            for step in self._key():
                table = (*table, last_index[table], step) if table in last_index else (*table, step)
            if is_array:
                last_index[table] = last_index.get(table, -1) + 1
                table = (*table, last_index[table])
            self._lines[table] = self._line
            self._skip("]")
        return self._lines

    def _pair(self, parent: KeyPath) -> None:
        line, path = self._line, parent
        for step in self._key():
            path = (*path, step)
            self._lines.setdefault(path, line)
        self._skip("\n", "=", ":")
        self._value(path)

    def _key(self) -> list[str]:
        steps = []
        while self._token not in ("=", ":", "]", ""):
            if self._token not in (".", "\n"):
                steps.append(self._token[1:-1] if self._token[0] in "\"'" else self._token)
            self._advance()
        return steps

    def _value(self, path: KeyPath) -> None:
        closer = {"{": "}", "[": "]"}.get(self._token)
        if closer is None:
            while self._advance() not in (",", "]", "}", "\n", ""):
                pass
            return
        self._advance()
        index = 0
        while self._skip("\n", ",") not in (closer, ""):
            if closer == "}":
                self._pair(path)
            else:
                self._lines[*path, index] = self._line
                self._value((*path, index))
                index += 1
        self._advance()

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _advance(self) -> str:
        self._line += self._token.count("\n")
        self._token = next(self._tokens, "")
        return self._advance() if self._token.startswith("#") else self._token
