"""A new fragment's name and text, in each tool's format."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from relnotes.errors import InputError
from relnotes.features.author_notes.items import as_heading
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.settings import Tool
from relnotes.formats.markdown import list_item
from relnotes.formats.yaml_write import Indentation, key_lines

_WORDS_IN_A_NAME = 5
_CHARS_IN_A_NAME = 50


class Wanted(NamedTuple):
    text: str
    type: str
    """The project's own word."""
    number: int | None
    areas: tuple[str, ...]
    """A changeset's packages, or a component."""
    now: datetime

    @property
    def slug(self) -> str:
        words = re.findall("[a-z0-9]+", self.text.lower())[:_WORDS_IN_A_NAME]
        return "-".join(words)[:_CHARS_IN_A_NAME] or "note"


class Fragment(NamedTuple):
    stem: str
    suffix: str
    """A counter goes between the two, where the name is taken."""
    text: str


def fragment_for(wanted: Wanted, layout: Layout) -> Fragment:
    return _WRITERS[layout.tool](wanted, layout)


def _towncrier(wanted: Wanted, layout: Layout) -> Fragment:
    return Fragment(
        f"{wanted.number or '+' + wanted.slug}.{wanted.type}", _suffix(layout), f"{wanted.text}\n"
    )


def _scriv(wanted: Wanted, layout: Layout) -> Fragment:
    stem = f"{wanted.now:%Y%m%d_%H%M%S}_{wanted.slug.replace('-', '_')}"
    return Fragment(stem, _suffix(layout), _under_heading(wanted, layout))


def _folder(wanted: Wanted, layout: Layout) -> Fragment:
    return Fragment(_numbered(wanted), _suffix(layout), _under_heading(wanted, layout))


def _changesets(wanted: Wanted, layout: Layout) -> Fragment:
    if not wanted.areas:
        raise InputError("a changeset names its package, and this branch touches none", hint="Add --package.")
    bumps = "".join(f"{json.dumps(package)}: {wanted.type}\n" for package in wanted.areas)
    return Fragment(_numbered(wanted), ".md", f"---\n{bumps}---\n\n{wanted.text}\n")


def _reno(wanted: Wanted, layout: Layout) -> Fragment:
    identity = hashlib.sha256(f"{wanted.now}{wanted.text}".encode()).hexdigest()[:16]
    fields = {wanted.type: wanted.text if wanted.type == "prelude" else [wanted.text]}
    return Fragment(f"{wanted.slug}-{identity}", ".yaml", f"---\n{_yaml(fields)}")


def _changie(wanted: Wanted, layout: Layout) -> Fragment:
    text = _yaml({"kind": wanted.type, "body": wanted.text}) + f"time: {wanted.now.isoformat()}\n"
    text += _yaml({"custom": {"Issue": str(wanted.number)}}) if wanted.number else ""
    name = re.sub(r"[^\w -]", "", wanted.type).strip() or "change"
    return Fragment(f"{name}-{wanted.now:%Y%m%d-%H%M%S}", ".yaml", text)


def _chloggen(wanted: Wanted, layout: Layout) -> Fragment:
    note, _, rest = wanted.text.partition("\n\n")
    fields = {
        "change_type": wanted.type,
        "component": ", ".join(wanted.areas),
        "note": note,
        "issues": (_number(wanted),),
        "subtext": rest,
    }
    return Fragment(wanted.slug, ".yaml", _yaml(fields))


def _hashicorp(wanted: Wanted, layout: Layout) -> Fragment:
    if "```" in wanted.text:
        raise InputError("a release-note block cannot hold a fenced block")
    return Fragment(str(_number(wanted)), ".txt", f"```release-note:{wanted.type}\n{wanted.text}\n```\n")


def _number(wanted: Wanted) -> int:
    if wanted.number is None:
        raise InputError("this project's notes name their pull request", hint="Add --number.")
    return wanted.number


def _numbered(wanted: Wanted) -> str:
    return f"{wanted.number}-{wanted.slug}" if wanted.number else wanted.slug.lstrip("0123456789-") or "note"


def _suffix(layout: Layout) -> str:
    return layout.suffix if layout.suffix is not None else ".rst" if layout.markup == "rst" else ".md"


def _under_heading(wanted: Wanted, layout: Layout) -> str:
    return f"{as_heading(wanted.type, layout.markup)}\n\n{list_item(wanted.text)}\n"


def _yaml(fields: dict[str, Any]) -> str:
    return "".join(f"{line}\n" for line in key_lines(fields, 0, Indentation()))


_WRITERS: Mapping[Tool, Callable[[Wanted, Layout], Fragment]] = {
    "towncrier": _towncrier,
    "scriv": _scriv,
    "changesets": _changesets,
    "reno": _reno,
    "changie": _changie,
    "chloggen": _chloggen,
    "hashicorp": _hashicorp,
    "folder": _folder,
}
