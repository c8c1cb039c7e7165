"""What the page can ask for. An edit says what it saw, so that it never replaces what it did not."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel

from relnotes.errors import RelnotesError
from relnotes.limits import MAX_EDITED_CHARS

END = "end"
"""In place of a bullet's key: after the last one."""

Value = str | bool | list[str] | None
Fields = dict[str, Value]
RulingKey = Literal[
    "summary",
    "category",
    "hide",
    "upgrade",
    "breaking",
    "deprecation",
    "security",
    "shipped",
    "original",
    "reverts",
]


class ConflictError(RelnotesError):
    """What an edit would replace has changed since the page saw it."""


class _Request(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, str_max_length=MAX_EDITED_CHARS
    )


class Summary(_Request):
    op: Literal["summary"]
    text: str | None
    """None to have it drafted again."""
    was: str


class Wanted(_Request):
    text: str | None = None
    """None to have it drafted."""
    area: str | None = None
    ids: list[str] = []


class Bullets(_Request):
    """Some bullets give way to others, which is all that rewording, merging, splitting and moving are."""

    op: Literal["bullets", "headlines"]
    old: list[str] = []
    """By their keys."""
    new: list[Wanted] = []
    section: str | None = None
    """By default, that of the first old bullet, else that of the first change."""
    before: str | None = None
    """A bullet's key, or `END`. By default they stand where the first old one did."""


class Section(_Request):
    op: Literal["drop", "restore"]
    section: str | None = None
    """None for the whole page."""


class Rule(_Request):
    op: Literal["rule"]
    ids: list[str]
    values: dict[RulingKey, str | bool | None]
    was: dict[str, Fields] = {}
    """By id."""


class Review(_Request):
    op: Literal["accept", "dismiss"]
    keys: list[str]


class Pin(_Request):
    op: Literal["pin"]
    name: str
    values: dict[Literal["note", "value", "old", "hide"], str | bool | None]
    was: Fields = {}


class Range(_Request):
    op: Literal["range"]
    values: dict[Literal["from", "to"], str | None]
    was: Fields = {}


class Issue(_Request):
    op: Literal["issue"]
    id: str | None = None
    """None for a new one."""
    values: Fields | None
    """None to remove it."""
    was: Fields = {}


class Undo(_Request):
    """Redoing is undoing an undo."""

    op: Literal["undo"]
    step: int


CurationEdit = Summary | Bullets | Section | Rule | Review | Pin | Range
AnyEdit = RootModel[Annotated[CurationEdit | Issue | Undo, Field(discriminator="op")]]


class Wording(_Request):
    ids: list[str]


def require_unchanged(what: str, now: object, was: object, wanted: object) -> None:
    if _plain(now) not in (_plain(was), _plain(wanted)):
        raise ConflictError(f"{what} was changed elsewhere meanwhile, so nothing was saved")


def _plain(value: object) -> object:
    return value.strip() or None if isinstance(value, str) else value or None
