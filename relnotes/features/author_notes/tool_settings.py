"""The layouts that towncrier's, scriv's and changie's own settings declare."""

import configparser
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from relnotes.errors import InputError
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers.fields import load_fields
from relnotes.formats.markup import markup_of
from relnotes.formats.text import decode_file
from relnotes.formats.toml import load_toml

# The best first, as the tools choose.
_FILES = (
    "towncrier.toml",
    "pyproject.toml",
    "scriv.ini",
    "tox.ini",
    "setup.cfg",
    ".changie.yaml",
    ".changie.yml",
)
_TOWNCRIER_TYPES = {
    "feature": "Features",
    "bugfix": "Bugfixes",
    "doc": "Improved Documentation",
    "removal": "Deprecations and Removals",
    "misc": "Misc",
}
_SCRIV_TYPES = ("Removed", "Added", "Changed", "Deprecated", "Fixed", "Security")


def settings_files(paths: Iterable[str]) -> list[str]:
    """Where settings for fragments at these paths could be."""
    folders = {"", "changelog.d"}
    for path in paths:
        while (path := posixpath.dirname(path)) not in folders:
            folders.add(path)
    return [posixpath.join(folder, name) for folder in sorted(folders) for name in _FILES]


def declared_layouts(files: Mapping[str, bytes], warn: Callable[[str, str], None]) -> list[Layout]:
    layouts: list[Layout] = []
    for path in sorted(files, key=lambda path: _FILES.index(posixpath.basename(path))):
        try:
            layouts += map(_checked, _read(decode_file(files[path], path).text, path))
            continue
        except InputError as error:
            fault = str(error).partition("\n")[0]
        except configparser.Error as error:
            fault = f"{path}: {' '.join(str(error).split())}"
        except (AttributeError, KeyError, TypeError, ValueError):
            fault = f"{path}: a value is not in the form that its tool reads"
        warn("unreadable-note", f"{fault}; its settings for notes were not read")
    return [layout for layout in layouts if not layout.folder.startswith(("..", "/"))]


def _checked(layout: Layout) -> Layout:
    names = (*layout.types, *layout.types.values(), layout.section or "", layout.marker or "")
    if not all(isinstance(name, str) for name in names) or "\0" in f"{layout.folder}{layout.changelog}":
        raise ValueError(layout)
    return layout


def _read(text: str, path: str) -> Iterator[Layout]:
    root, name = posixpath.split(path)
    if name.startswith(".changie"):
        yield _changie(load_fields(text, path).data, root)
    elif name.endswith(".toml") and ("towncrier" in text or "scriv" in text):
        data = load_toml(text, path)
        if "towncrier" in (tools := data.get("tool", {})):
            yield from _towncrier(tools["towncrier"], root, data.get("project", {}).get("name", ""))
        if "scriv" in tools:
            yield _scriv(tools["scriv"], root)
    elif "scriv]" in text:
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(text)
        for section in {"scriv", "tool.scriv"}.intersection(parser.sections()):
            is_inside = name == "scriv.ini" and posixpath.basename(root) == "changelog.d"
            yield _scriv(parser[section], posixpath.dirname(root) if is_inside else root)


def _towncrier(config: Mapping[str, Any], root: str, project: str) -> Iterator[Layout]:
    types = [{"directory": name, **kind} for name, kind in config.get("fragment", {}).items()]
    types = types or [{"directory": kind.get("name", "").lower(), **kind} for kind in config.get("type", ())]
    titles = {kind["directory"]: kind.get("name", kind["directory"].capitalize()) for kind in types}
    silent = [kind["directory"] for kind in types if not kind.get("showcontent", True)] if types else ["misc"]
    changelog = _joined(root, config.get("filename", "NEWS.rst"))
    markup = markup_of(changelog, "rst")
    marker = (
        ".. towncrier release notes start" if markup == "rst" else "<!-- towncrier release notes start -->"
    )
    package = (
        config.get("package_dir", ""),
        config.get("package", project.replace("-", "_")).replace(".", "/"),
    )
    for section in config.get("section") or [{"path": ""}]:
        parts = (config["directory"], section["path"]) if config.get("directory") else None
        yield Layout(
            "towncrier",
            _joined(root, *(parts or (*package, section["path"], "newsfragments"))),
            markup,
            titles or _TOWNCRIER_TYPES,
            frozenset(silent),
            section.get("name") if section["path"] else None,
            changelog,
            config.get("start_string", marker).strip(),
        )


def _scriv(config: Mapping[str, Any], root: str) -> Layout:
    suffix = config.get("format", "rst")
    types = config.get("categories", _SCRIV_TYPES)
    names = map(str.strip, types.replace(",", "\n").split("\n")) if isinstance(types, str) else types
    changelog = config.get("changelog") or config.get("output_file") or "CHANGELOG.${config:format}"
    return Layout(
        "scriv",
        _joined(root, config.get("fragment_directory", "changelog.d")),
        markup_of(f".{suffix}"),
        {name: name for name in names if name},
        changelog=_joined(root, changelog.replace("${config:format}", suffix)),
        marker=config.get("start_marker") or config.get("insert_marker") or "scriv-insert-here",
    )


def _changie(config: Mapping[str, Any], root: str) -> Layout:
    return Layout(
        "changie",
        _joined(root, config.get("changesDir") or ".changes", config.get("unreleasedDir") or "unreleased"),
        types={kind.get("key") or kind["label"]: kind["label"] for kind in config.get("kinds") or ()},
        changelog=_joined(root, config.get("changelogPath") or "CHANGELOG.md"),
    )


def _joined(*parts: str) -> str:
    return posixpath.normpath(posixpath.join(*parts))
