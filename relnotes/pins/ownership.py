"""Telling the repository's own packages, images and versions from its dependencies."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from relnotes.pins.sightings import Key, Manifest, Sighting, plain_name
from relnotes.pins.versions import spelling

_VARIABLE_SUFFIX = re.compile(r"-?(?:version|tag|ref|commit)$")
_NAMES_OF_ANY_PROJECT = frozenset(
    {
        "",
        "app",
        "application",
        "build",
        "chart",
        "git",
        "image",
        "package",
        "pkg",
        "project",
        "release",
        "wheel",
    }
)
_MANIFEST_NAMES = {"npm": "package.json", "python": "pyproject.toml"}


@dataclass(frozen=True, slots=True)
class Owner:
    names: frozenset[str]
    versions: frozenset[str]
    packages: frozenset[Key]
    support_packages: frozenset[Key]
    """Those of tests and examples, which may borrow the name of a real dependency."""

    def owns(self, sighting: Sighting) -> bool:
        if sighting.key in self.packages or (sighting.is_support and sighting.key in self.support_packages):
            return True
        if sighting.ecosystem not in ("variable", "image", "application"):
            return False
        name = plain_name(sighting.name)
        if sighting.ecosystem == "variable":
            name = _VARIABLE_SUFFIX.sub("", name)
        if name.rpartition("/")[2] in self.names and sighting.ecosystem != "application":
            return True
        # A dependency may share the project's version by chance, so the name has to agree too.
        words = f"-{name.replace('/', '-')}-"
        is_ours = name in _NAMES_OF_ANY_PROJECT or any(f"-{own}-" in words for own in self.names)
        tag = spelling((sighting.version or "").partition("@")[0])
        is_our_version = tag in self.versions or tag.partition("-")[0] in self.versions
        return is_our_version and (is_ours or sighting.ecosystem == "application")


def find_owner(
    names: Iterable[str],
    versions: Iterable[str],
    manifests: Iterable[tuple[str, Manifest]],
    support: Mapping[str, bool],
) -> Owner:
    own_names, own_versions = set(names), set(versions)
    packages: dict[bool, set[Key]] = {False: set(), True: set()}
    for path, manifest in manifests:
        packages[support[path]].update(manifest.provides)
        if manifest.version and not support[path]:
            own_versions.add(manifest.version)
        if "/" not in path:
            own_names.update(name.rpartition("/")[2] for _, name in manifest.provides[:1])
    return Owner(
        frozenset(map(plain_name, own_names)),
        frozenset(map(spelling, own_versions)),
        frozenset(packages[False]),
        frozenset(packages[True]),
    )


def likely_homes(sightings: Iterable[Sighting]) -> set[tuple[str, str]]:
    """The folder and file names under which a workspace would keep these packages."""
    return {
        (plain_name(folder), _MANIFEST_NAMES[sighting.ecosystem])
        for sighting in sightings
        if sighting.ecosystem in _MANIFEST_NAMES
        for folder in (sighting.name.rpartition("/")[2], sighting.name.partition("-")[2])
    }


def home_of(path: str) -> tuple[str, str]:
    folder, _, name = path.rpartition("/")
    return plain_name(folder.rpartition("/")[2]), name
