"""What `init` found, and what it wrote."""

from dataclasses import dataclass
from pathlib import Path

from relnotes.model.diagnostic import Diagnostic
from relnotes.model.edits import Edit
from relnotes.outputs.init.title_styles import TitleStyle


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundPackage:
    name: str
    path: str
    tag_prefix: str
    """With its `v`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundFragments:
    format: str
    directory: str
    changelog: str | None
    """The file that they are collected into, where their tool's settings say."""
    unplaced_types: tuple[str, ...]
    """The project's types that name no category."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Survey:
    project: str
    tag_prefix: str
    """What comes before the version in the latest tag, with its `v`."""
    latest_tag: str | None
    other_tag_prefixes: tuple[str, ...]
    """The commonest ones."""
    title_style: TitleStyle
    titles_read: int
    titles_unclassified: int
    """How many of them would be listed under Other."""
    preset: str | None
    pins: int
    pin_files: tuple[str, ...]
    """Those with the most pins first."""
    changelog: str | None
    fragments: FoundFragments | None = None
    packages: tuple[FoundPackage, ...] = ()
    """Those that are released on their own."""


@dataclass(frozen=True, slots=True)
class Setup:
    survey: Survey
    created: tuple[Edit, ...]
    kept: tuple[Path, ...]
    """Files that were there already."""
    warnings: tuple[Diagnostic, ...]
