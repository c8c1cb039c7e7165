"""Which of many glob lists a path matches.

The built-in rules hold some two hundred globs. As patterns they would take longer to compile than a
draft takes to run, so the usual shapes are looked up by name, and only the rest go to `path_matcher`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from relnotes.formats.globs import path_matcher

_BRACES = re.compile(r"\{([^{}\\]*,[^{}\\]*)\}")
_MOST_EXPANSIONS = 1000
_NAME = r"[^*?\[\]{}\\/]"
_SHAPE = re.compile(
    rf"(?P<anywhere>\*\*/)?(?:(?P<folder>{_NAME}+)/\*\*|(?P<head>{_NAME}*)(?:(?P<star>\*)(?P<tail>{_NAME}*))?)"
)


class PathIndex(dict[str, frozenset[int]]):
    """Maps a path to the owners of the globs that it matches, ignoring case."""

    def __init__(self) -> None:
        self._folders: defaultdict[str, set[int]] = defaultdict(set)
        self._files: defaultdict[str, set[int]] = defaultdict(set)
        """In both, a name that must be at the root has `/` in front."""
        self._wildcards: defaultdict[str, dict[tuple[str, str], set[int]]] = defaultdict(dict)
        """By the extension that a match must have, and then by what stands before and after the `*`."""
        self._others: list[tuple[str, int]] = []
        self._of_folder = cache(self._look_up_folder)

    def add(self, globs: Iterable[str], owner: int) -> None:
        for written in globs:
            glob = written.lower().removeprefix("./").lstrip("/")
            glob += "**" if glob.endswith("/") else ""
            for plain in _expand(glob):
                self._add(plain, owner)

    def _add(self, glob: str, owner: int) -> None:
        shape = _SHAPE.fullmatch(glob)
        if not shape:
            self._others.append((glob, owner))
            return
        root = "" if shape["anywhere"] else "/"
        if shape["folder"]:
            self._folders[root + shape["folder"]].add(owner)
        elif shape["star"]:
            alike = self._wildcards[_extension(shape["tail"])]
            alike.setdefault((root + shape["head"], shape["tail"]), set()).add(owner)
        else:
            self._files[root + shape["head"]].add(owner)

    def __missing__(self, path: str) -> frozenset[int]:
        lowered = path.lower()
        folder, slash, file = lowered.rpartition("/")
        owners = self._of_name(file) | (self._of_folder(folder) if slash else self._of_name(f"/{file}"))
        if self._others:
            owners |= {owner for glob, owner in self._others if path_matcher((glob,))(lowered)}
        self[path] = owners
        return owners

    def _look_up_folder(self, folder: str) -> frozenset[int]:
        names = folder.split("/")
        return frozenset(owner for name in (*names, f"/{names[0]}") for owner in self._folders.get(name, ()))

    def _of_name(self, name: str) -> frozenset[int]:
        owners = frozenset(self._files.get(name, ()))
        for extension in (_extension(name), ""):
            for (head, tail), found in self._wildcards[extension].items():
                if name.startswith(head) and name.endswith(tail) and len(name) >= len(head) + len(tail):
                    owners |= found
        return owners


def _extension(name: str) -> str:
    return name[name.rindex(".") :] if "." in name else ""


@cache
def _expand(glob: str) -> list[str]:
    """`{a,b}` as two globs. Any other use of braces is left for `path_matcher`."""
    globs = [glob]
    while len(globs) < _MOST_EXPANSIONS and any(found := [_BRACES.search(glob) for glob in globs]):
        expanded = (
            f"{glob[: braces.start()]}{choice}{glob[braces.end() :]}" if braces else glob
            for glob, braces in zip(globs, found, strict=True)
            for choice in (braces[1].split(",") if braces else [""])
        )
        globs = list(dict.fromkeys(expanded))
    return globs
