"""What the models of all user files share, and how their errors are worded."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic import model_validator as validator

from relnotes.errors import InputError
from relnotes.formats.yaml import KeyPath, YamlDocument
from relnotes.limits import MAX_PR_NUMBER

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

SCHEMA_VERSION = 1
_PLAIN_WORDS = {
    "dict_type": "expected `key: value` lines",
    "model_type": "expected `key: value` lines",
    "tuple_type": "expected a list",
    "list_type": "expected a list",
    "string_type": "expected text; put it in quotes if it has a colon or brackets",
    "bool_parsing": "expected true or false",
    "int_parsing": "expected a whole number",
}


class Model(BaseModel):
    """A part of a user's file. Unknown keys are errors, and a key with no value is as good as absent."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in known:
                raise UnknownKeyError(key, known)
        return {key: value for key, value in data.items() if value is not None}


class UnknownKeyError(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        super().__init__(f"unknown key '{key}'")
        self.key = key
        self.hint = suggest(str(key), known)


def _supported(version: int) -> int:
    if version != SCHEMA_VERSION:
        raise ValueError(f"this relnotes reads schema {SCHEMA_VERSION}, not {version}; upgrade relnotes")
    return version


class FileModel(Model):
    """The top level of a user's file."""

    schema_version: Annotated[int, AfterValidator(_supported)] = Field(
        SCHEMA_VERSION, alias="schema", description="The version of this file's format."
    )


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern, PATTERN_FLAGS)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a valid regular expression: {error}") from None
    return pattern


def _without_hash(value: Any) -> Any:
    return value.strip().removeprefix("#") if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else value


PATTERN_FLAGS = re.IGNORECASE | re.MULTILINE
Pattern = Annotated[str, AfterValidator(_compiles)]
Number = Annotated[int, Field(gt=0, le=MAX_PR_NUMBER), BeforeValidator(_without_hash)]
"""A pull request's number: 123, "123" or "#123"."""
Many = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
"""A list, for which a single value may stand."""


def suggest(word: str, known: list[str]) -> str:
    near = get_close_matches(word.lower(), known, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Expected one of: {', '.join(known)}."


def validate(model: type[M], document: YamlDocument) -> M:
    """Check a document against its model. The first fault is raised with its file and line."""
    try:
        return model.model_validate({} if document.data is None else document.data)
    except ValidationError as error:
        raise validation_error(error, document) from None


def validation_error(error: ValidationError, document: YamlDocument) -> InputError:
    fault = error.errors()[0]
    path = _path_in(document.data, fault["loc"])
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, UnknownKeyError):
        return document.error(
            (*path, cause.key), f"{cause}{' in ' if path else ''}{_dotted(path)}", cause.hint
        )
    if fault["type"] == "missing":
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
