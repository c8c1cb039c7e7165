"""The settings of `config.yaml` for authors' notes and for trackers."""

from typing import Annotated, Any, Literal

from relnotes.features.author_notes.records import NoteSource
from relnotes.formats.fields import After, Before, Many, Pattern, setting
from relnotes.formats.schema import Model

Tool = Literal["towncrier", "scriv", "changesets", "reno", "changie", "chloggen", "hashicorp", "folder"]


def _inside(folder: str) -> str:
    parts = [part for part in folder.replace("\\", "/").split("/") if part not in ("", ".")]
    if not parts or ".." in parts or ".git" in parts or folder.startswith("/"):
        raise ValueError(f"expected a folder inside the repository, from its root, not '{folder}'")
    return "/".join(parts)


class NoteSettings(Model):
    sources: Many[NoteSource] = setting(
        ("fragment", "changelog", "footer", "description"), description="Where notes are read from."
    )
    directory: Many[Annotated[str, After(_inside)]] = setting(
        (), description="Folders of fragments, where they are not found."
    )
    format: Tool | None = setting(None, description="Their format. By default their names tell.")
    types: dict[str, str] = setting(
        default_factory=dict,
        description="For an author's type or heading: a category, `breaking`, `deprecation` or `security`.",
    )
    without_note: Literal["auto", "full-list", "sections"] = setting(
        "auto",
        description="Where a change with no note goes. With `auto`, to the full list if the project writes notes.",
    )


def _on_the_web(address: str) -> str:
    if not address.startswith(("https://", "http://")) or any(map(str.isspace, address)):
        raise ValueError("expected an address that starts with https://, with no space in it")
    return address


class Tracker(Model):
    pattern: Pattern = setting(description="What a key looks like, such as `KES-\\d+`.")
    url: Annotated[str, After(_on_the_web)] = setting(
        description="Its address. `{key}` stands for the key and `{number}` for its digits; with neither, "
        "the key is appended."
    )


def _as_trackers(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = [{"pattern": pattern, "url": url} for pattern, url in value.items()]
        return [value] if "pattern" in value else pairs
    return value


Trackers = Annotated[tuple[Tracker, ...], Before(_as_trackers, accepts=lambda many: many | dict[str, str])]
