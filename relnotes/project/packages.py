"""The packages of a repository at one commit, and which of them a tag's prefix or a name means."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

from relnotes.errors import GitError, InputError
from relnotes.formats.globs import is_within
from relnotes.formats.phrases import first_few
from relnotes.git.repository import Repository
from relnotes.history.families import family_for, stem
from relnotes.model.diagnostic import Warn
from relnotes.model.packages import Package
from relnotes.project.package_settings import DeclaredPackage
from relnotes.project.workspaces import Member, Workspace, plain_folder

_NAMED_IN_A_HINT = 10


class Packages:
    def __init__(
        self, members: Sequence[Member], sizes: Mapping[str, int], declared: Sequence[DeclaredPackage] = ()
    ) -> None:
        """`sizes` counts each family's tags. What is `declared` adds paths and a prefix to its member."""
        self._members = members
        self._paths = {each.name: tuple(map(plain_folder, each.path)) for each in declared}
        self._sizes = sizes
        self._stated = {
            each.name: family_for(each.tag_prefix) for each in declared if each.tag_prefix is not None
        }
        self._by_stem: dict[str, list[tuple[int, Member]]] = defaultdict(list)
        for member in members:
            for rank, spelling in _spellings(member):
                self._by_stem[stem(spelling)].append((rank, member))

    def __len__(self) -> int:
        return len(self._members)

    @property
    def names(self) -> list[str]:
        return [member.name for member in self._members]

    def all(self) -> list[Package]:
        return [self._package(member, self._family(member)) for member in self._members]

    def of_family(self, family: str) -> Package | None:
        member = self._member_of(family)
        return member and self._package(member, family)

    def named(self, name: str) -> Package | None:
        """By its name, with or without the scope, or by its folder."""
        exact = next((member for member in self._members if member.name == name), None)
        member = exact or self._spelt(name)
        return member and self._package(member, self._family(member))

    def require(self, name: str) -> Package:
        if package := self.named(name):
            return package
        if not self._members:
            raise InputError(
                f"there is no package '{name}': no workspace is committed here",
                hint="Declare it under `packages` in config.yaml, or use --path.",
            )
        alike = [member.name for _, member in self._by_stem.get(stem(name), ())]
        names = list(dict.fromkeys(alike)) or get_close_matches(name, self.names) or self.names
        problem = f"'{name}' could be several packages" if alike else f"there is no package '{name}'"
        raise InputError(problem, hint=f"Name one of {first_few(names, _NAMED_IN_A_HINT)}.")

    def _member_of(self, family: str) -> Member | None:
        stated = [member for member in self._members if self._stated.get(member.name) == family]
        if stated or not family:
            # A tag that several share is the whole repository's.
            return stated[0] if len(stated) == 1 else None
        return self._spelt(family)

    def _spelt(self, text: str) -> Member | None:
        found = self._by_stem.get(stem(text), ())
        best = {member for rank, member in found if rank == min(rank for rank, _ in found)}
        return best.pop() if len(best) == 1 else None

    @cached_property
    def _tagged(self) -> list[tuple[int, str, Member]]:
        """Each family that is a package's, with its size."""
        families = filter(None, self._sizes)
        return [(self._sizes[each], each, member) for each in families if (member := self._member_of(each))]

    def _family(self, member: Member) -> str:
        """For a package with no tag: the repository's own tags, if any; else a prefix like its siblings'."""
        if member.name in self._stated:
            return self._stated[member.name]
        tagged = self._tagged
        if own := [(size, family) for size, family, other in tagged if other is member]:
            return max(own)[1]
        if member.family is not None:
            return member.family
        size, family, sibling = max(tagged, key=lambda found: found[:2], default=(0, "", member))
        if self._sizes.get("", 0) >= size and self._sizes:
            return ""
        if not family:
            return f"{member.name}@" if member.name.startswith("@") else f"{member.name}-"
        keeps_scope = stem(family) == stem(sibling.name)
        return (member.name if keeps_scope else _unscoped(member.name)) + family[
            len(family.rstrip("-_/@=.+")) :
        ]

    def _package(self, member: Member, family: str) -> Package:
        paths = self._paths.get(member.name, (member.folder,))
        nested = [
            path
            for other in self._members
            if other.folder != member.folder and is_within(other.folder, (member.folder,))
            for path in self._paths.get(other.name, (other.folder,))[:1]
        ]
        return Package(member.name, paths, family, member.changelog, tuple(nested))


def _spellings(member: Member) -> list[tuple[int, str]]:
    """What a prefix may call it, each with its rank. A prefix that fits two equally well means neither."""
    name, folder = member.name, member.folder
    derived = (name, folder, _unscoped(name), name.replace("/", "-"), posixpath.basename(folder))
    return [(0, alias) for alias in member.aliases] + [
        (rank, text) for rank, text in enumerate(derived, 1) if text
    ]


def _unscoped(name: str) -> str:
    return name.rpartition("/")[2]


def declared_packages(declared: Sequence[DeclaredPackage], sizes: Mapping[str, int]) -> Packages:
    members = [
        Member(
            each.name,
            Package(each.name, (plain_folder(each.path[0]),), "").folder,
            changelog=each.changelog,
        )
        for each in declared
    ]
    return Packages(members, sizes, declared)


def found_packages(repository: Repository, sha: str, sizes: Mapping[str, int], warn: Warn) -> Packages:
    """None in a repository of one package."""

    def read(paths: Collection[str]) -> dict[str, bytes]:
        blobs = repository.objects.blobs(files[path].oid for path in paths)
        if missing := [path for path in paths if files[path].oid not in blobs]:
            warn(
                "unreadable-manifest",
                f"{missing[0]} is not in this partial clone, so a package may be unknown",
            )
        return {path: blobs[files[path].oid] for path in paths if path not in missing}

    def unreadable(error: InputError) -> None:
        warn("unknown-package", f"{str(error).partition(chr(10))[0]}; a package may be unknown")

    def is_tagged(folder: str) -> bool:
        """`libs/core` by `acme-core==1.0`. With one family only, a folder so named is not a package apart."""
        return len(sizes) > 1 and any(each.endswith(f"-{stem(posixpath.basename(folder))}") for each in stems)

    stems = [f"-{stem(family)}".replace("/", "-") for family in sizes if family]
    try:
        files = {path: file for path, file in repository.list_files(sha).items() if not file.is_link}
    except GitError:
        if repository.is_partial:
            warn("unreadable-manifest", "packages are unknown, as this partial clone lacks the files")
        elif repository.find(sha):
            raise
        files = {}
    members = Workspace(files, read, unreadable).members(is_tagged)
    is_alone = len(members) == 1 and not members[0].folder
    return Packages(() if is_alone else members, sizes)
