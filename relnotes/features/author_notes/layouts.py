"""Where a project keeps its fragments, and in which tool's format."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from relnotes.features.author_notes.kinds import is_type
from relnotes.features.author_notes.places import is_furniture
from relnotes.features.author_notes.settings import NoteSettings, Tool
from relnotes.formats.markup import Markup
from relnotes.formats.patterns import lazy_pattern

_FOLDERS: dict[Tool, re.Pattern[str]] = {
    "changesets": re.compile(r"(?:.*/)?\.changeset(?=/|$)"),
    "reno": re.compile(r"(?:.*/)?releasenotes/notes(?=/|$)"),
    "chloggen": re.compile(r"(?:.*/)?\.chloggen$"),
}
_NAMES: dict[Tool, re.Pattern[str]] = {
    "reno": re.compile(r".*-[0-9a-f]{16}\.yaml"),
    "scriv": re.compile(r"[0-9]{8}_[0-9]{6}_.*\.(?:md|rst)"),
    "changie": re.compile(r".*-[0-9]{8}-[0-9]{6}\.yaml"),
}
_SUFFIXES: dict[Tool, tuple[str, ...]] = {
    "changesets": (".md",),
    "reno": (".yaml", ".yml"),
    "chloggen": (".yaml", ".yml"),
    "changie": (".yaml", ".yml"),
    "hashicorp": (".txt",),
    "scriv": (".md", ".rst"),
}
_NOT_TEXT = lazy_pattern(r".*\.(?:py|sh|js|ts|go|rs|toml|cfg|ini|png|jpe?g|gif|svg|html|css)", re.IGNORECASE)
_VERSION = lazy_pattern(r"(?:^|[/_-])v?[0-9]++\.(?:[0-9]++|x)(?:[./_-]|[a-z]++[0-9]|$)")


class Layout(NamedTuple):
    """One folder of fragments. Paths start at the repository's root."""

    tool: Tool
    folder: str
    markup: Markup = "markdown"
    """Of a fragment whose name does not say."""
    types: Mapping[str, str] = MappingProxyType({})
    """Those that the tool's settings declare, with their headings."""
    unpublished: frozenset[str] = frozenset()
    """The types whose text is not printed."""
    section: str | None = None
    changelog: str | None = None
    """The file that they are collected into, where the tool's settings say."""
    marker: str | None = None
    """In that file, the text below which releases go."""
    suffix: str | None = None
    """What a new fragment's name ends in, where the project has a habit."""

    @property
    def kept(self) -> bool:
        """Whether fragments stay after their release, so that to delete one is to withdraw it."""
        return self.tool in ("reno", "hashicorp")

    def holds(self, path: str) -> bool:
        is_nested = self.tool in ("reno", "changesets") and path.startswith(f"{self.folder}/")
        if not (is_nested or posixpath.dirname(path) == self.folder) or is_furniture(path):
            return False
        if (
            self.tool == "folder"
            and _VERSION.search(path)
            and re.match(r"\D*+[0-9.x]++\w*+(?:\.\w++)?$", path)
        ):
            return False  # The notes of a whole release.
        return path.endswith(_SUFFIXES.get(self.tool, "")) and not _NOT_TEXT.fullmatch(path)


def find_layouts(
    paths: Sequence[str],
    declared: Iterable[Layout],
    settings: NoteSettings,
    emptied: Callable[[list[Layout]], list[Layout]],
) -> list[Layout]:
    """The layouts that `paths` are in. `declared` are those of the tools' own settings.

    A plain folder is taken only if the settings name it, or `emptied` finds that releases empty it.
    """
    names = defaultdict(list)
    for path in paths:
        names[posixpath.dirname(path)].append(posixpath.basename(path))
    known = list(declared)
    found: dict[str, Layout] = {}
    doubtful = []
    for folder in sorted(names):
        is_named = any(f"{folder}/".startswith(f"{each}/") for each in settings.directory)
        layout = _declared(folder, known) or _by_names(folder, names[folder])
        if is_named and settings.format and settings.format != layout.tool:
            layout = Layout(settings.format, folder)
        if layout.tool != "folder" or is_named:
            found.setdefault(layout.folder, layout)
        elif not _VERSION.search(folder) and any(layout.holds(f"{folder}/{name}") for name in names[folder]):
            doubtful.append(layout)
    return [*found.values(), *(emptied(doubtful) if doubtful else ())]


def _declared(folder: str, layouts: Sequence[Layout]) -> Layout | None:
    if exact := next((layout for layout in layouts if layout.folder == folder), None):
        return exact
    # Towncrier's settings serve every package of a monorepo, each with a folder of the same name.
    for layout in (layout for layout in layouts if layout.tool == "towncrier"):
        if posixpath.basename(folder) == posixpath.basename(layout.folder):
            return layout._replace(folder=folder, section=None)
    return None


def _by_names(folder: str, names: Sequence[str]) -> Layout:
    for tool, pattern in _FOLDERS.items():
        if start := pattern.match(folder):
            return Layout(tool, start[0])
    for tool, pattern in _NAMES.items():
        if any(map(pattern.fullmatch, names)):
            return Layout(tool, folder)
    if posixpath.basename(folder) == ".changelog" and any(re.fullmatch(r"\d+\.txt", name) for name in names):
        return Layout("hashicorp", folder)
    typed = [name for name in names if any(map(is_type, name.split(".")[1:]))]
    return Layout("towncrier" if 2 * len(typed) > len(names) else "folder", folder)
