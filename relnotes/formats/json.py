"""Records to and from JSON."""

import dataclasses
import json
from typing import Any

from relnotes.errors import InputError


def plain(value: Any) -> Any:
    """Records as dicts and lists, with nothing on them that a template could call."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return str(value)


def to_json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False) + "\n"


def load_json(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", file=file, line=error.lineno) from None
    except RecursionError:
        raise InputError("not valid JSON: it is nested too deeply", file=file) from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}", file=file) from None
