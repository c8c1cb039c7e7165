"""What `next` reports."""

from dataclasses import dataclass
from typing import Literal

from relnotes.model.diagnostic import Diagnostic

Bump = Literal["patch", "minor", "major"]
BUMPS: tuple[Bump, ...] = ("patch", "minor", "major")
"""Smallest first."""
ReasonKind = Literal["breaking", "api", "changeset", "feature", "deprecation", "change", "dependency"]


@dataclass(frozen=True, slots=True, kw_only=True)
class BumpReason:
    bump: Bump
    """What it asks for, before the rules for 0.x and for release branches."""
    kind: ReasonKind
    id: str | None
    """The change, by `Change.id`, where there is one."""
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NextVersion:
    version: str | None
    """The tag to make. None where there is nothing to release."""
    number: str | None
    """The same without the tag's prefix and `v`, as a manifest has it."""
    previous: str | None
    """The last final release."""
    bump: Bump | None
    """The step from `previous`."""
    explanation: str
    reasons: tuple[BumpReason, ...]
    """Largest first."""
    warnings: tuple[Diagnostic, ...] = ()
