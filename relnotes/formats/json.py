"""Records to and from JSON."""

import dataclasses
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from relnotes.errors import InputError

_SCALARS = frozenset({str, int, float, bool, type(None)})


def plain(value: Any, known: dict[int, Any] | None = None) -> Any:
    """Records as dicts and lists, with nothing on them that a template could call.

    `known` gives, by `id()`, the result for records that need not be converted again.
    """
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if known and id(value) in known:
        return known[id(value)]
    if names := _field_names(kind):
        return {
            name: item if type(item := getattr(value, name)) in _SCALARS else plain(item, known)
            for name in names
        }
    if isinstance(value, tuple | list):
        return [item if type(item) in _SCALARS else plain(item, known) for item in value]
    if isinstance(value, dict):
        return {key: plain(item, known) for key, item in value.items()}
    return value if isinstance(value, str | int | float) else str(value)


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    """Those of a dataclass or a named tuple; none for any other type."""
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return getattr(kind, "_fields", ())


def to_json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False) + "\n"


def load_json(text: str, file: str) -> Any:
    with reading_json(file):
        return json.loads(text)


@contextmanager
def reading_json(file: str) -> Iterator[None]:
    """Turns a decoder's faults into errors that name the file."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", file=file, line=error.lineno) from None
    except RecursionError:
        raise InputError("not valid JSON: it is nested too deeply", file=file) from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}", file=file) from None
