"""Finding packages in a commit's manifests."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from relnotes.errors import InputError
from relnotes.formats.globs import path_matcher
from relnotes.formats.json import load_json
from relnotes.formats.text import decode_file
from relnotes.formats.toml import load_toml
from relnotes.formats.yaml import load_yaml_documents
from relnotes.limits import MAX_PACKAGES
from relnotes.model.packages import MANIFESTS

ReadFiles = Callable[[Collection[str]], Mapping[str, bytes]]

_RELEASE_PLEASE = "release-please-config.json"
_DECLARATIONS = (
    *MANIFESTS,
    "pnpm-workspace.yaml",
    "lerna.json",
    _RELEASE_PLEASE,
    f".github/{_RELEASE_PLEASE}",
)
_NO_PACKAGE = re.compile(r"(?:^|/)(?:node_modules|vendor|third[_-]party|testdata|_*fixtures_*|__tests__)/")
_GO_MODULE = re.compile(r'^[ \t]*+module[ \t]++"?([^\s"]++)', re.MULTILINE)
_GO_MAJOR = re.compile(r"(?:^|/)v[0-9]++$")


class Member(NamedTuple):
    name: str
    folder: str
    aliases: tuple[str, ...] = ()
    """What its tags may call it before its name: release-please's component, or a Go module's folder."""
    family: str | None = None
    """Where its tool prescribes one."""
    changelog: str | None = None


class Workspace:
    def __init__(self, paths: Iterable[str], read: ReadFiles, warn: Callable[[InputError], None]) -> None:
        self._paths = {
            path for path in paths if path.endswith(_DECLARATIONS) and not _NO_PACKAGE.search(path)
        }
        self._read, self._warn = read, warn
        self._data: dict[str, Any] = {}

    def members(self, is_tagged: Callable[[str], bool]) -> list[Member]:
        """Those that a workspace declares, every Go module, and any other manifest whose folder `is_tagged`."""
        self._load(_DECLARATIONS)
        declared = [
            *self._matching("package.json", self._npm_globs()),
            *self._matching("Cargo.toml", _globs(self._at("Cargo.toml", "workspace"))),
            *self._matching("pyproject.toml", _globs(self._at("pyproject.toml", "tool", "uv", "workspace"))),
            *self._named("go.mod"),
        ]
        released = self._release_please()
        known = {posixpath.dirname(path) for path in declared}
        others = [
            path
            for name in MANIFESTS
            for path in self._named(name)
            if (folder := posixpath.dirname(path)) in released
            or (folder and folder not in known and is_tagged(folder))
        ]
        manifests = [*declared, *others]
        if beyond := manifests[MAX_PACKAGES:]:
            del manifests[MAX_PACKAGES:]
            said = f"this manifest and further ones are past the limit of {MAX_PACKAGES:,} packages"
            self._warn(InputError(said, file=beyond[0]))
        self._load(manifests)
        found: dict[str, Member] = {}
        for member in filter(None, map(self._member, manifests)):
            found.setdefault(member.folder, member)
        for folder, options in released.items():
            found[folder] = _as_released(found.get(folder), folder, options)
        return sorted(found.values(), key=lambda member: member.folder)

    def _member(self, path: str) -> Member | None:
        folder, file = posixpath.split(path)
        if file == "go.mod":
            module = _GO_MODULE.search(self._data.get(path) or "")
            # A later major version in `v2/` shares its parent's tags.
            tagged = _GO_MAJOR.sub("", folder)
            if not module or (tagged != folder and posixpath.join(tagged, file) in self._paths):
                return None
            return Member(module[1], folder, (tagged,) if tagged else (), f"{tagged}/" if tagged else "")
        places: dict[str, list[tuple[str, ...]]] = {
            "Cargo.toml": [("package",)],
            "pyproject.toml": [("project",), ("tool", "poetry")],
        }
        names = (self._at(path, *table, "name") for table in places.get(file, [()]))
        name = next((name for name in names if name and isinstance(name, str)), None)
        # The root of an npm workspace only holds it together.
        return Member(name, folder) if name and (folder or not self._at(path, "private")) else None

    def _npm_globs(self) -> list[str]:
        workspaces = self._at("package.json", "workspaces")
        lists = (
            workspaces.get("packages") if isinstance(workspaces, dict) else workspaces,
            self._at("pnpm-workspace.yaml", "packages"),
            self._at("lerna.json", "packages"),
        )
        return [glob for globs in lists for glob in _texts(globs)]

    def _matching(self, name: str, globs: list[str]) -> list[str]:
        """The manifests of a workspace's members, and its root's."""
        if not globs:
            return []

        def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
            return path_matcher(tuple(posixpath.normpath(f"{pattern or '.'}/{name}") for pattern in patterns))

        try:
            included = matcher(glob for glob in globs if not glob.startswith("!"))
            excluded = matcher(glob[1:] for glob in globs if glob.startswith("!"))
        except InputError as error:
            self._warn(InputError(error.message, file=name))
            return []
        return [path for path in self._named(name) if path == name or (included(path) and not excluded(path))]

    def _named(self, name: str) -> list[str]:
        return sorted(path for path in self._paths if posixpath.basename(path) == name)

    def _release_please(self) -> dict[str, dict[str, Any]]:
        """Each folder's options, over those of the file."""
        config = self._at(_RELEASE_PLEASE) or self._at(f".github/{_RELEASE_PLEASE}")
        packages = config.get("packages") if isinstance(config, dict) else None
        if not isinstance(packages, dict):
            return {}
        return {
            plain_folder(folder): config | (options if isinstance(options, dict) else {})
            for folder, options in packages.items()
        }

    def _at(self, path: str, *keys: str) -> Any:
        value = self._data.get(path)
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _load(self, paths: Iterable[str]) -> None:
        unread = [path for path in paths if path in self._paths and path not in self._data]
        self._data.update(dict.fromkeys(unread))
        for path, data in self._read(unread).items():
            try:
                self._data[path] = _parse(decode_file(data, path).text, path)
            except InputError as error:
                self._warn(error)


def plain_folder(written: str) -> str:
    """From the root, which is the empty string."""
    return posixpath.normpath("/" + written.replace("\\", "/")).strip("/")


def _parse(text: str, path: str) -> Any:
    if path.endswith(".json"):
        return load_json(text, path)
    if path.endswith(".yaml"):
        return next((document.data for document in load_yaml_documents(text, path)), None)
    return load_toml(text, path) if path.endswith(".toml") else text


def _globs(table: Any) -> list[str]:
    """Of Cargo's or uv's workspace."""
    if not isinstance(table, dict):
        return []
    return [*_texts(table.get("members")), *(f"!{glob}" for glob in _texts(table.get("exclude")))]


def _texts(value: Any) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _as_released(member: Member | None, folder: str, options: dict[str, Any]) -> Member:
    text = {key: value for key, value in options.items() if value and isinstance(value, str)}
    name = text.get("package-name") or (
        member.name if member else text.get("component") or posixpath.basename(folder)
    )
    component = text.get("component") or name.rpartition("/")[2]
    is_prefixed = component and options.get("include-component-in-tag", True)
    changelog = text.get("changelog-path")
    return Member(
        name,
        folder,
        tuple(filter(None, (text.get("component"), *(member.aliases if member else ())))),
        component + text.get("tag-separator", "-") if is_prefixed else "",
        plain_folder(posixpath.join(folder, changelog)) if changelog else None,
    )
