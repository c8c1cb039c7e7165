"""What the models of all user files share, and how their errors are worded.

Models are frozen dataclasses that pydantic validates. Importing pydantic would be a quarter of a draft's time, so
that waits until there is a user's file to check.
"""

import dataclasses
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    TypeVar,
    Union,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

from relnotes.errors import InputError
from relnotes.formats.fields import After, setting
from relnotes.formats.yaml import KeyPath, YamlDocument

if TYPE_CHECKING:
    from pydantic import TypeAdapter, ValidationError

M = TypeVar("M")

SCHEMA_VERSION = 1
_PLAIN_WORDS = {
    "dict_type": "expected `key: value` lines",
    "dataclass_type": "expected `key: value` lines",
    "model_type": "expected `key: value` lines",
    "tuple_type": "expected a list",
    "list_type": "expected a list",
    "string_type": "expected text; put it in quotes if it has a colon or brackets",
    "bool_parsing": "expected true or false",
    "int_parsing": "expected a whole number",
}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Model:
    """A part of a user's file. Unknown keys are errors, and a key with no value is as good as absent.

    Each subclass is a frozen dataclass. They share their comparing and printing, as generating those for
    every class would slow each start.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, kw_only=True, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(**{vars(self)})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(cls._given, handler(source))

    @classmethod
    def _given(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = list(_fields_by_key(cls))
        for key in data:
            if key not in known:
                raise UnknownKeyError(key, known, is_bare=data[key] is None)
        return {key: value for key, value in data.items() if value is not None}


def _fields_by_key(model: type[Model]) -> dict[str, dataclasses.Field[Any]]:
    return {field.metadata.get("alias", field.name): field for field in dataclasses.fields(model)}


class UnknownKeyError(ValueError):
    def __init__(self, key: str, known: list[str], *, is_bare: bool = False) -> None:
        super().__init__(f"unknown key '{key}'")
        self.key = key
        self.hint = suggest(str(key), known)
        if is_bare:
            self.hint += " Inside { }, a comma ends a value: put such a text in quotes."


def _supported(version: int) -> int:
    if version != SCHEMA_VERSION:
        raise ValueError(f"this relnotes reads schema {SCHEMA_VERSION}, not {version}; upgrade relnotes")
    return version


class FileModel(Model):
    """The top level of a user's file."""

    schema_version: Annotated[int, After(_supported)] = setting(
        SCHEMA_VERSION, alias="schema", description="The version of this file's format."
    )


def suggest(word: str, known: list[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(word.lower(), known, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Expected one of: {', '.join(known)}."


def validate(model: type[M], document: YamlDocument) -> M:
    """Check a document against its model. The first fault is raised with its file and line."""
    if document.data is None:
        return model()
    from pydantic import ValidationError

    try:
        checked: M = _adapter(cast(type, model)).validate_python(document.data)
    except ValidationError as error:
        raise _worded(error, document) from None
    return checked


def trusted(kind: Any, data: Any) -> Any:
    """What `validate` gives, for the built-in data alone: a test checks that, so that no run has to."""
    if isinstance(kind, type):
        if not issubclass(kind, Model):
            return data == "true" if kind is bool else int(data) if kind is int else data
        fields = _fields_by_key(kind)
        return kind(**{fields[key].name: trusted(fields[key].type, value) for key, value in data.items()})
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType):
        return trusted(next(argument for argument in arguments if argument is not NoneType), data)
    if origin is dict:
        return {key: trusted(arguments[1], value) for key, value in data.items()}
    if origin is tuple:
        return tuple(data) if isinstance(data, list) else (data,)
    return data


def json_schema(model: type) -> dict[str, Any]:
    return _adapter(model).json_schema()


@cache
def _adapter(model: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(model)


def _worded(error: "ValidationError", document: YamlDocument) -> InputError:
    fault = error.errors()[0]
    path = _path_in(document.data, fault["loc"])
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, UnknownKeyError):
        return document.error(
            (*path, cause.key), f"{cause}{' in ' if path else ''}{_dotted(path)}", cause.hint
        )
    if fault["type"] in ("missing", "missing_keyword_only_argument"):
        message = f"the key '{fault['loc'][-1]}' is missing"
    else:
        message = str(
            cause or _PLAIN_WORDS.get(fault["type"]) or fault["msg"].replace("Input should be", "expected")
        )
        if not cause and isinstance(fault["input"], str):
            message += f", not '{fault['input'][:60]}'"
    return document.error(path, f"{_dotted(path)}: {message}" if path else message)


def _path_in(data: Any, location: KeyPath) -> KeyPath:
    """The steps of pydantic's location that are in the file; it adds others for unions and keys."""
    path: list[str | int] = []
    for step in location:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            path.append(step)
            data = data[step]
    return tuple(path)


def _dotted(path: KeyPath) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
