"""Reading pins from the files of commits and of the work tree. Each version of a file is parsed once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypeVar

from relnotes.errors import InputError
from relnotes.features.pins.discovery import Discovery
from relnotes.features.pins.documents import load_documents
from relnotes.features.pins.occurrences import Manifest, Occurrence
from relnotes.features.pins.ownership import Owner, find_owner
from relnotes.features.pins.paths import is_in_a_workspace
from relnotes.features.pins.readings import Reading, read_literal, read_source
from relnotes.features.pins.records import Location
from relnotes.features.pins.settings import DeclaredPin, PinSource
from relnotes.features.pins.versions import printable
from relnotes.features.pins.workspaces import Workspaces, without_offers
from relnotes.formats.globs import path_matcher
from relnotes.formats.text import decode_file
from relnotes.formats.yaml import YamlDocument
from relnotes.git.repository import TreeFile
from relnotes.git.trees import Files, list_trees, list_work_tree, outside_sparse_checkout
from relnotes.model.history import Point
from relnotes.model.versions import parse_tag
from relnotes.project.project import Project
from relnotes.storage.files import read_bytes
from relnotes.storage.user_files import FOLDER

T = TypeVar("T")

CONFIG_FILES = (f"{FOLDER}/config.yaml", f"{FOLDER}/config.yml")
# In place of an object id, marks a file that is read from the work tree.
_ON_DISK = "disk:"


class UnreadableError(Exception):
    """A file cannot be read, so nothing can be said of the pins in it."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(f"{location}: {cause}")
        self.location = location


class LinkError(UnreadableError):
    """The file is a symbolic link."""


class PinReader:
    def __init__(self, project: Project, paths: Sequence[str] = ()) -> None:
        self.project = project
        self.discovery = Discovery(project.settings.pin_discovery, tuple(paths))
        self._blobs: dict[str, bytes | None] = {}
        self.manifest = cache(self._manifest)
        self.documents = cache(self._documents)
        self.readings = cache(self._readings)

    def is_manifest(self, path: str, file: TreeFile) -> bool:
        return self._has_pins(path, file) and self.discovery.covers_any([Location(path)])

    def may_share(self, path: str, file: TreeFile) -> bool:
        """Whether it may give versions to other manifests, or take theirs."""
        return is_in_a_workspace(path) and self._has_pins(path, file)

    def _has_pins(self, path: str, file: TreeFile) -> bool:
        return not file.is_link and bool(self.discovery.format_of(path, is_submodule=file.is_submodule))

    def parsed(self, files: Files, path: str) -> Manifest | None:
        """None where the file is absent or broken. What depended on it is then warned of."""
        try:
            return self.manifest(path, files[path]) if path in files else None
        except UnreadableError:
            return None

    def warn_of_doubts(self, occurrences: Iterable[Occurrence], ref: str | None) -> None:
        for each in occurrences:
            if each.doubt and not each.is_support:
                message = f"{each.locations[0]}: {each.doubt}, so its version{at(ref)} is unknown"
                self.project.warn("unresolved-pin", printable(message))

    def warn_of_unreadable(self, error: UnreadableError, ref: str | None) -> None:
        self.project.warn("unreadable-manifest", f"{error}; its pins{at(ref)} are unknown")

    def is_declared(self, path: str, file: TreeFile) -> bool:
        pins = self.project.settings.pins
        if path in CONFIG_FILES and any(pin.value for pin in pins):
            return True
        sources = (source for pin in pins for source in (*pin.sources, *pin.mirrors))
        return any(_names(source, path) or (file.is_link and _is_behind(source, path)) for source in sources)

    def snapshots(self, points: Sequence[Point], *, manifests: bool) -> "list[Snapshot]":
        """With the files that the settings name, and if asked for, all the manifests."""
        wanted = partial(self._is_wanted, manifests=manifests)
        trees = list_trees(self.project.repository, [point.sha for point in points], wanted)
        self.fetch(file for tree in trees for file in tree.values())
        head = (
            self.project.repository.find("HEAD") if any(p.value for p in self.project.settings.pins) else None
        )
        return [
            Snapshot(self, point.name, tree, is_past=not head or point.sha != head.sha)
            for point, tree in zip(points, trees, strict=True)
        ]

    def current(self) -> "Snapshot":
        """The work tree, or HEAD where there is none, with all its manifests."""
        repository = self.project.repository
        if repository.work_tree is None:
            return self.snapshots([repository.resolve("HEAD")], manifests=True)[0]
        files, sparse = {}, outside_sparse_checkout(repository)
        for path, file in list_work_tree(repository).items():
            if not self._is_wanted(path, file, manifests=True):
                continue
            on_disk = repository.work_tree / path
            if file.is_submodule or path in sparse:
                files[path] = file
            # A cloned repository chooses its own links, so none is followed.
            elif on_disk.is_symlink():
                files[path] = TreeFile("120000", _ON_DISK + path)
            elif on_disk.is_file() and on_disk.resolve() == on_disk:
                files[path] = TreeFile("100644", _ON_DISK + path)
        self.fetch(files.values())
        return Snapshot(self, None, files, is_past=False)

    def fetch(self, files: Iterable[TreeFile]) -> None:
        """Read in one call what `text` will be asked for."""
        oids = {f.oid for f in files if not f.is_submodule and not f.oid.startswith(_ON_DISK)}
        oids -= self._blobs.keys()
        self._blobs |= dict.fromkeys(oids) | self.project.repository.objects.blobs(oids)

    def text(self, path: str, file: TreeFile) -> str:
        if file.is_submodule:
            return file.oid
        if file.is_link:
            raise LinkError(
                Location(path), "it is a symbolic link, which is not followed. Name its target instead"
            )
        work_tree = self.project.repository.work_tree
        if work_tree and file.oid.startswith(_ON_DISK):
            data = _readable(path, lambda: read_bytes(work_tree / path))
        else:
            data = self._blobs[file.oid]
        if data is None:
            raise UnreadableError(Location(path), "this partial clone lacks the file")
        return _readable(path, lambda: decode_file(data, path, loosely=True).text)

    def manifests(self, files: Files, ref: str | None) -> tuple[dict[str, Manifest], list[str]]:
        """The manifests among the files, and the paths of those that cannot be read, which are warned of."""
        manifests, broken = {}, []
        for path, file in files.items():
            if self.is_manifest(path, file):
                try:
                    manifests[path] = self.manifest(path, file)
                except UnreadableError as error:
                    broken.append(path)
                    self.warn_of_unreadable(error, ref)
        return manifests, broken

    def owner(
        self,
        manifests: Sequence[tuple[str, Manifest]],
        refs: Iterable[str | None],
        found: Iterable[Occurrence],
    ) -> Owner:
        project = self.project
        own = filter(None, (project.settings.project, project.remote.name if project.remote else None))
        versions = (tag.version for ref in refs if ref and (tag := parse_tag(ref)))
        support = {path: self.discovery.is_support(path) for path, _ in manifests}
        owner = find_owner(own, versions, manifests, support)
        found = [occurrence for occurrence in found if occurrence.sibling is not None]
        siblings = self.discovery.own_packages(s for s in found if not self.discovery.is_support(s.file))
        return replace(
            owner,
            packages=owner.packages | siblings,
            support_packages=owner.support_packages | self.discovery.own_packages(found),
        )

    def _is_wanted(self, path: str, file: TreeFile, *, manifests: bool) -> bool:
        return self.is_declared(path, file) or (
            manifests and (self.is_manifest(path, file) or self.may_share(path, file))
        )

    def _manifest(self, path: str, file: TreeFile) -> Manifest:
        file_format = self.discovery.format_of(path, is_submodule=file.is_submodule)
        if file_format is None or file.is_link:
            return Manifest()
        return _readable(path, lambda: self.discovery.extract(file_format, self.text(path, file), path))

    def _documents(self, path: str, file: TreeFile) -> list[YamlDocument]:
        return _readable(path, lambda: load_documents(self.text(path, file), path))

    def _readings(self, source: PinSource, path: str, file: TreeFile) -> list[Reading]:
        return read_source(source, path, self.text(path, file), lambda: self.documents(path, file))


@dataclass(frozen=True, slots=True)
class Snapshot:
    reader: PinReader
    ref: str | None
    """None for the work tree."""
    files: Files
    is_past: bool
    """Whether its own `config.yaml` knows a literal pin's value better than the settings in force."""

    def read(self, source: PinSource) -> list[Reading]:
        paths = sorted(path for path in self.files if _names(source, path) or _is_behind(source, path))
        # Among the files that a glob takes in, a link only repeats another.
        paths = [path for path in paths if not self.files[path].is_link] or paths
        return [reading for path in paths for reading in self.reader.readings(source, path, self.files[path])]

    def literal(self, pin: DeclaredPin) -> Reading:
        for path in (path for path in CONFIG_FILES if path in self.files):
            try:
                documents = self.reader.documents(path, self.files[path])
            except UnreadableError as error:
                if self.is_past:
                    message = f"{error}; {pin.name}{at(self.ref)} is taken from the settings in force"
                    self.reader.project.warn("unreadable-manifest", message)
                continue
            for reading in (reading for document in documents for reading in read_literal(pin, document)):
                if self.is_past or reading.version == pin.value:
                    return reading
        return Reading(pin.value or "", None)

    def found(self) -> list[Occurrence]:
        """Every dependency in its manifests."""
        manifests, _ = self.reader.manifests(self.files, self.ref)
        workspaces = Workspaces(partial(self.reader.parsed, self.files))
        found = workspaces.resolved(s for manifest in manifests.values() for s in manifest.occurrences)
        owner = self.reader.owner(list(manifests.items()), [self.ref], found)
        return [s for s in without_offers(found, found) if not owner.owns(s)]


def _names(source: PinSource, path: str) -> bool:
    if source.file == path or not any(mark in source.file for mark in "*?[{"):
        return source.file == path
    return path_matcher((source.file,))(path)


def _is_behind(source: PinSource, path: str) -> bool:
    """Whether `path`, which may be a symbolic link, is one of the source's folders."""
    return source.file.startswith(f"{path}/")


def at(ref: str | None) -> str:
    return f" at {ref}" if ref else ""


def _readable(path: str, work: Callable[[], T]) -> T:
    try:
        return work()
    except InputError as error:
        raise UnreadableError(Location(path, error.line), error.message) from None
