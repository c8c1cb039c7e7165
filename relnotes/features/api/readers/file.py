"""All that the readers find in one file."""

import ast
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.util import decode_source
from itertools import islice
from typing import TypeVar

from griffe import GriffeError

from relnotes.features.api.facts import Facts
from relnotes.features.api.readers import keys, messages, python
from relnotes.features.api.readers.newer_syntax import in_older_syntax
from relnotes.features.api.readers.outline import outline
from relnotes.features.api.readers.source import Source
from relnotes.limits import MAX_SOURCE_TOKENS

T = TypeVar("T")

_HINTS = (*messages.HINTS, *python.HINTS, *keys.HINTS)
_TOKEN = re.compile(rb"\w++|\S")


def read_file(data: bytes, module: str, *, is_package: bool) -> Facts | str:
    """Or why it cannot be read. A fault in a function's body may go unseen: `syntax_error` finds it."""

    def read(text: str) -> Facts:
        # Any line may show that a package uses what it imports, or list the names that an open module makes.
        if not is_package:
            with suppress(SyntaxError):
                if not (facts := _facts(outline(text, _HINTS), module, is_package)).is_open:
                    return facts
        return _facts(text, module, is_package)

    return _attempt(read, data)


def syntax_error(data: bytes) -> str | None:
    tree = _attempt(ast.parse, data)
    return tree if isinstance(tree, str) else None


def _attempt(read: Callable[[str], T], data: bytes) -> T | str:
    if len(data) > MAX_SOURCE_TOKENS and next(islice(_TOKEN.finditer(data), MAX_SOURCE_TOKENS, None), None):
        return f"it has more than the limit of {MAX_SOURCE_TOKENS:,} words and marks"
    try:
        with warnings.catch_warnings(action="ignore"):
            return _in_any_syntax(read, decode_source(data))
    except SyntaxError as error:
        return f"line {error.lineno}: {error.msg}" if error.lineno else error.msg
    except (RecursionError, MemoryError):
        return "it is nested too deeply"
    except (ValueError, LookupError, AttributeError, GriffeError) as error:
        return str(error)


def _in_any_syntax(read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except SyntaxError as error:
        fault = error
    try:
        return read(in_older_syntax(text))
    except SyntaxError as error:
        # The respelling's own errors have no line.
        raise (error if error.lineno else fault) from None


@lru_cache(maxsize=8)  # A file's versions are read one after another, and many have the same outline.
def _facts(text: str, module: str, is_package: bool) -> Facts:
    source = Source(text)
    reader = python.PythonReader(source, module, is_package=is_package)
    facts = reader.facts(tuple(dict.fromkeys(keys.keys_in(source, reader.signs))))
    reader.discard()
    return facts
