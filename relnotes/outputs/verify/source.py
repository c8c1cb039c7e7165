"""Finding the notes: a file, the changelog or the published release, and in it one release's part."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from relnotes.errors import InputError
from relnotes.features.author_notes.places import changelogs_among
from relnotes.formats.markup import markup_in
from relnotes.formats.text import decode_file, unix_lines
from relnotes.limits import MAX_CHANGELOG_BYTES
from relnotes.model.history import ReleaseRange
from relnotes.model.packages import Package
from relnotes.model.versions import Order, Tag
from relnotes.outputs.changelog.files import existing_changelog
from relnotes.outputs.changelog.locate import locate_changelog
from relnotes.outputs.changelog.outline import Section, read_outline
from relnotes.outputs.verify.markup import markdown_prose, rst_prose
from relnotes.outputs.verify.statements import DEFINITION, Statement, read_statements
from relnotes.project.project import PathLike, Project
from relnotes.storage.files import read_text

_HOW = "Name the notes with --notes FILE, or --published."


class Part(NamedTuple):
    own: list[Statement]
    candidates: list[Statement]
    """What the same file says of the pre-releases that led up to this release."""


class NotesText:
    def __init__(self, name: str, text: str, *, is_changelog: bool = False) -> None:
        if "\0" in text:
            raise InputError("this is not a text file", file=name)
        self.name = name
        self._is_changelog = is_changelog
        plain = unix_lines(text)
        self._lines = (rst_prose if markup_in(plain, name) == "rst" else markdown_prose)(plain)
        sections = read_outline("\n".join(self._lines), name).sections
        self._sections = [section for section in sections if section.role != "series"]

    @cached_property
    def definitions(self) -> dict[str, str]:
        return {
            found["label"].lower(): found["url"] for found in filter(None, map(DEFINITION.match, self._lines))
        }

    def newest_version(self) -> str | None:
        """That of the newest section that says anything; None for Unreleased."""
        written = [section for section in self._sections if section.writer != "nobody"]
        if any(section.role == "unreleased" for section in written):
            return None
        versions = [s.tag for s in written if s.heading and (self._is_changelog or not s.heading.runs_on)]
        return max(versions, key=lambda tag: tag.order).name if versions else None

    def part_for(self, release_range: ReleaseRange, tags: list[Tag]) -> Part:
        version = release_range.version
        releases = [s for s in self._sections if s.heading and s.tag.family in ("", release_range.family)]
        own = [s for s in releases if version and s.tag.order == version.order]
        if not own and not release_range.tagged:
            own = [s for s in self._sections if s.role == "unreleased"]
        if not own and version and version.is_prerelease:
            own = [s for s in releases if s.tag.numbers == version.numbers and not s.tag.is_prerelease]
        known = {tag.order for tag in tags}
        others = [s for s in self._sections if s not in own and self._is_a_release(s, known)]
        if not self._is_changelog and len(others) <= (0 if own else 1):
            return Part(list(read_statements(self._lines, 0, len(self._lines))), [])
        if not own:
            raise InputError(
                f"there is no section for {release_range.name}",
                file=self.name,
                hint=_HOW if self._is_changelog else "The file holds other releases. Is the version right?",
            )
        earlier = [s for s in releases if version and s.tag.numbers == version.numbers and s in others]
        return Part(self._statements(own), self._statements(earlier))

    def _is_a_release(self, section: Section, known: set[Order]) -> bool:
        """As against a heading such as `CUDA 12.4`."""
        heading = section.heading
        return not heading or heading.is_bare or bool(heading.date) or heading.tag.order in known

    def _statements(self, sections: list[Section]) -> list[Statement]:
        return [each for s in sections for each in read_statements(self._lines, s.block.end, s.end)]


def from_file(project: Project, file: PathLike) -> NotesText:
    return NotesText(str(file), read_text(project.folder / file, limit=MAX_CHANGELOG_BYTES).text)


def for_release(project: Project, release_range: ReleaseRange, package: Package | None) -> NotesText:
    """The usual changelog, else any at the tag that has its section: the default branch's may lack a patch."""
    tags = project.tags(release_range.family)
    try:
        text = from_changelog(project, package)
        text.part_for(release_range, tags)
        return text
    except InputError:
        for text in _changelogs_at(project, release_range) if release_range.tagged else ():
            with suppress(InputError):
                text.part_for(release_range, tags)
                return text
        raise


def _changelogs_at(project: Project, release_range: ReleaseRange) -> Iterator[NotesText]:
    """Nearest to the root first. One that lies in another folder than `docs` may be another package's."""
    head, folder = release_range.head, release_range.package.folder if release_range.package else ""
    files = project.repository.list_files(head.sha, folder or ".")
    for path in sorted(changelogs_among(files), key=lambda path: (path.count("/"), path)):
        inside = posixpath.relpath(path, folder or ".")
        if "/" not in inside or inside.startswith(("doc/", "docs/")):
            data = project.repository.read_file(head.sha, path) or b""
            text = decode_file(data, path, limit=MAX_CHANGELOG_BYTES).text
            yield NotesText(f"{head.name}:{path}", text, is_changelog=True)


def from_changelog(project: Project, package: Package | None) -> NotesText:
    """The work tree's, or in a bare repository HEAD's."""
    if not project.repository.work_tree:
        return _changelog_at_head(project, package)
    path, name = locate_changelog(project, None, package)
    if not path.is_file():
        raise InputError("there is no changelog to verify", hint=_HOW)
    return NotesText(name, read_text(path, limit=MAX_CHANGELOG_BYTES).text, is_changelog=True)


def _changelog_at_head(project: Project, package: Package | None) -> NotesText:
    repository = project.repository
    head = repository.sha_of("HEAD")
    name = package.changelog if package else None
    if not name and package and package.folder:
        inside = (
            posixpath.relpath(path, package.folder) for path in repository.list_files(head, package.folder)
        )
        name = (own := existing_changelog(inside)) and posixpath.join(package.folder, own)
    name = name or project.settings.changelog.file or existing_changelog(repository.list_files(head))
    if not name or (data := repository.read_file(head, name)) is None:
        raise InputError("there is no changelog to verify", hint=_HOW)
    return NotesText(name, decode_file(data, name, limit=MAX_CHANGELOG_BYTES).text, is_changelog=True)


def from_release(project: Project, tag: Tag) -> NotesText:
    from relnotes.forges.github.releases import releases_near
    from relnotes.outputs.publish.plan import release_for

    project.github.require_github("reading a published release")
    release = release_for(tag, releases_near(project.github.client, tag.name))
    if release is None:
        raise InputError(f"GitHub has no release for {tag.name}", hint="Name the notes with --notes FILE.")
    return NotesText(release.url, release.body)
