"""Writing a contributor's note where the project keeps them."""

import io
import json
import logging
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from relnotes.errors import InputError
from relnotes.features.author_notes.discovery import project_layouts
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.places import changelogs_among
from relnotes.features.author_notes.type_names import KEEP_A_CHANGELOG, USUAL_TYPES, own_type
from relnotes.features.author_notes.unreleased import Unreleased
from relnotes.features.author_notes.writers import Wanted, fragment_for
from relnotes.formats.text import decode_file, over_the_limit, unix_lines
from relnotes.git.checkout import untracked_files, work_tree_changes
from relnotes.limits import MAX_CHANGELOG_BYTES, MAX_NOTE_BYTES, MAX_PR_NUMBER
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import FLAGS
from relnotes.model.edits import Edit
from relnotes.model.history import Landing, Trace
from relnotes.project.project import PathLike, Project
from relnotes.storage.files import edit_file, read_bytes, read_text
from relnotes.storage.folders import file_names, stays_within

log = logging.getLogger(__name__)

_FIRST_LAYOUT = Layout("towncrier", "changelog.d")


@dataclass(frozen=True, slots=True)
class WrittenNote:
    edit: Edit
    type: str | None
    """The project's own word for it. None in a changelog that has no headings for types."""
    warnings: tuple[Diagnostic, ...] = ()


def write_note(
    text: str,
    *,
    type: str | None = None,
    number: int | None = None,
    package: str | None = None,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    dry_run: bool = False,
) -> WrittenNote:
    """Write a fragment in the project's format, or a line under its changelog's Unreleased heading.

    With no `type`, clear wording decides, else the branch's commits.
    """
    text = unix_lines(text).strip()
    if not text or len(text.encode(errors="replace")) > MAX_NOTE_BYTES:
        raise InputError(f"the note {over_the_limit(MAX_NOTE_BYTES)}" if text else "the note is empty")
    if number is not None and not 0 < number < MAX_PR_NUMBER:
        raise InputError(f"{number} is not the number of a pull request or an issue")
    project = Project(repo, config=config, offline=offline, package=package)
    root = project.repository.work_tree
    if root is None:
        raise InputError("a bare repository has no work tree to write in", hint="Run this in a clone.")
    word, layout = type or _guessed_type(project, text), _layout(project, root)
    if layout is None and (changelog := _kept_by_hand(project, root)):
        edit, name = _add_line(changelog, text, word, number, dry_run)
        return WrittenNote(edit, name, project.take_warnings())
    if layout is None:
        layout = _FIRST_LAYOUT
        log.info(
            "There are no fragments yet. In a release that has some, a change with none is only in the full list."
        )
    name = own_type(word, layout.types or {each: each for each in USUAL_TYPES[layout.tool]})
    wanted = Wanted(text, name, number, _areas(project, root, layout), datetime.now().astimezone())
    return WrittenNote(_add_fragment(root, wanted, layout, dry_run), name, project.take_warnings())


def _guessed_type(project: Project, text: str) -> str:
    head, fork = project.repository.find("HEAD"), _fork(project)
    commits = project.log.between(head.sha, fork).values() if head and fork else ()
    titles = (text.partition("\n")[0], *(commit.subject for commit in commits))
    changes = [project.classifier.classify(Trace(Landing((), 1, t, "", ()), t, ()), []) for t in titles]
    # A stray "when" in the note says less than the commit's `feat:` does.
    for change in sorted(changes, key=lambda each: each.guessed and not any(getattr(each, f) for f in FLAGS)):
        flags = (flag for flag in ("security", "breaking", "deprecation") if getattr(change, flag))
        if (kind := next(flags, change.category)) != "other":
            return kind
    return "other"


def _fork(project: Project) -> str | None:
    head, default = project.repository.find("HEAD"), project.default_branch
    return project.repository.merge_base(head.sha, default.sha) if head and default else None


def _layout(project: Project, root: Path) -> Layout | None:
    """The package's own, else that of the project that the command was run in, else the likeliest."""
    here = root / project.package.folder if project.package else project.folder.resolve()
    layouts = project_layouts(project)
    near = (each for each in layouts if here != root and (root / each.folder).is_relative_to(here))
    return next(near, next(iter(layouts), None))


def _areas(project: Project, root: Path, layout: Layout) -> tuple[str, ...]:
    """The package that was asked for, else those that the branch touches, else the only one."""
    if project.package:
        return (project.package.name,)
    if layout.tool != "changesets":
        return ()
    head = project.repository.find("HEAD")
    if head and (packages := project.packages_at(head.sha).all()):
        repository = project.repository
        paths = [*work_tree_changes(repository, _fork(project) or head.sha), *untracked_files(repository)]
        return tuple(each.name for each in packages if each.folder and any(map(each.holds, paths)))
    manifest = (root / layout.folder).with_name("package.json")
    try:
        return (str(json.loads(read_text(manifest).text)["name"]),)
    except (ValueError, KeyError, TypeError):
        raise InputError("expected the package's name", file=str(manifest)) from None


def _add_fragment(root: Path, wanted: Wanted, layout: Layout, dry_run: bool) -> Edit:
    """No note is replaced: the next gets a counter, or where a pull request has one file, goes at its end."""
    fragment = fragment_for(wanted, layout)
    data = fragment.text.encode(errors="replace")

    def written(old: bytes | None) -> bytes | None:
        if old is None or layout.tool != "hashicorp":
            return old or data
        saved = decode_file(old, str(path))
        return (
            old if fragment.text in saved.text else saved.encode(f"{saved.text.rstrip()}\n\n{fragment.text}")
        )

    for counter in count():
        path = root / layout.folder / f"{fragment.stem}{f'.{counter}' * bool(counter)}{fragment.suffix}"
        if not stays_within(path, root):
            raise InputError("this leads out of the work tree", file=str(path))
        edit = edit_file(path, written, dry_run=dry_run)
        if edit.new == data or layout.tool == "hashicorp":
            break
    return edit


def _kept_by_hand(project: Project, root: Path) -> Path | None:
    package = project.package
    named = package.changelog if package else project.settings.changelog.file
    folder = root / package.folder if package else root
    for path in [root / named] if named else [folder / name for name in changelogs_among(file_names(folder))]:
        data = read_bytes(path, limit=MAX_CHANGELOG_BYTES) if stays_within(path, root) else None
        if (
            data
            and Unreleased(decode_file(data, str(path), limit=MAX_CHANGELOG_BYTES).text, path.name).heading
        ):
            return path
    return None


def _add_line(path: Path, text: str, word: str, number: int | None, dry_run: bool) -> tuple[Edit, str | None]:
    name = None

    def added(old: bytes | None) -> bytes | None:
        nonlocal name
        saved = decode_file(old or b"", str(path), limit=MAX_CHANGELOG_BYTES)
        section = Unreleased(saved.text, path.name)
        if types := section.types:
            name = own_type(word, {each: each for each in (*types, *KEEP_A_CHANGELOG)})
        first, newline, rest = text.partition("\n\n")
        note = f"{first} (#{number}){newline}{rest}" if number else text
        if section.has(note):
            return None
        after, addition = section.addition(note, name)
        lines = io.StringIO(saved.raw, newline="").readlines()
        before, below = "".join(lines[:after]), "".join(lines[after:])
        addition = f"{addition}\n" if before.endswith(("\n", "\r")) else f"\n{addition}\n"
        addition += "\n" if "".join(lines[after : after + 1]).strip() else ""
        return saved.encode_raw(before + addition.replace("\n", saved.newline) + below)

    return edit_file(path, added, dry_run=dry_run, limit=MAX_CHANGELOG_BYTES), name
