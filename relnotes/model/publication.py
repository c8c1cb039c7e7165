"""A release on GitHub."""

from dataclasses import dataclass
from typing import Any, Literal

from relnotes.model.diagnostic import Diagnostic


@dataclass(frozen=True, slots=True, kw_only=True)
class HostedRelease:
    id: int
    tag: str
    name: str
    body: str
    draft: bool
    prerelease: bool
    url: str


@dataclass(frozen=True, slots=True)
class Request:
    """A write to GitHub's REST API."""

    method: Literal["POST", "PATCH"]
    path: str
    """Relative to the repository, such as `releases/7`."""
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    version: str
    outcome: Literal["created", "updated", "unchanged"]
    """For a dry run, what it would be."""
    url: str | None
    """None for a dry run of a release that does not exist yet."""
    draft: bool
    prerelease: bool
    notes: str
    """In full, as `draft` prints them."""
    body: str
    """As GitHub gets them: without the heading, and cut to fit."""
    request: Request | None
    """None where nothing had to change."""
    warnings: tuple[Diagnostic, ...] = ()
