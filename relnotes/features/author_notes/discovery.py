"""Finding a project's layouts: for a range's paths, or as its checkout stands."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from relnotes.features.author_notes.kinds import is_type
from relnotes.features.author_notes.layouts import Layout, find_layouts
from relnotes.features.author_notes.places import may_be_fragments
from relnotes.features.author_notes.tool_settings import declared_layouts, settings_files
from relnotes.features.author_notes.type_names import USUAL_TYPES
from relnotes.formats.markup import markup_of
from relnotes.git.file_edits import commits_touching, file_edits
from relnotes.git.trees import list_work_tree
from relnotes.project.project import Project
from relnotes.storage.files import read_bytes

_PLAINLY_FOR_NOTES = re.compile(
    r"(?i)(?:^|/)[._]?(?:(?:change(?:log|s)|news)\.d|\w*+[_-]?fragments|newsfragments|\S*unreleased[^/]*+"
    r"|upcoming[_-][^/]++|next[_-]?(?:release|changes))(?:/[^/]++)?$|^\.?(?:news|changes|changelog|release-notes)$"
)
_FURNITURE = re.compile(r"(?i)(?:^|/)(?:\.git(?:keep|ignore)|(?:readme|template)[^/]*+|config\.\w++)$")
_SUFFIX = re.compile(r"\.(?:md|rst|txt)$")
_RECENT_COMMITS = 300


def layouts_at(project: Project, paths: Sequence[str], tip: str, baseline: str | None) -> list[Layout]:
    declared = _declared_at(project, paths, tip)
    return find_layouts(paths, declared, project.settings.notes, partial(_emptied, project, tip, baseline))


def project_layouts(project: Project) -> list[Layout]:
    """Those of the work tree, else of HEAD, even if they hold no fragment now. The likeliest is first."""
    repository, settings = project.repository, project.settings.notes
    head = repository.find("HEAD")
    files = list(
        list_work_tree(repository)
        if repository.work_tree
        else repository.list_files(head.sha)
        if head
        else ()
    )
    # An emptied folder is known by its README, and by the files that it used to hold.
    furnished = [_FURNITURE.sub("", path) for path in files if "/" in path and _FURNITURE.search(path)]
    empty = may_be_fragments(
        (f"{folder}/1" for folder in (*furnished, *settings.directory)), settings.directory
    )
    paths = may_be_fragments(files, settings.directory)
    if head:
        paths += _former_fragments(project, head.sha, {posixpath.dirname(path) for path in (*paths, *empty)})
    uses = Counter(map(posixpath.dirname, paths))
    candidates = [*paths, *(path for path in empty if not uses[posixpath.dirname(path)])]
    declared = _declared_now(project, candidates, files, head.sha if head else "")
    released = repository.tag_points(tag.name for tag in project.tags()[-1:])
    baseline = next((point.sha for point in released.values()), None)
    found = find_layouts(
        candidates,
        declared,
        settings,
        lambda doubtful: _emptied(project, head.sha, baseline, doubtful) if head else [],
    )

    def unlikeliness(layout: Layout) -> tuple[bool, bool, bool, int]:
        return (
            layout.folder not in settings.directory,
            bool(layout.section),
            not layout.types,
            -uses[layout.folder],
        )

    layouts = {layout.folder: layout for layout in (*declared, *found)}
    return sorted((_with_habits(layout, paths) for layout in layouts.values()), key=unlikeliness)


def _former_fragments(project: Project, head: str, folders: set[str]) -> list[str]:
    within = sorted(folders)
    shas = commits_touching(project.repository, [head], within, most=_RECENT_COMMITS) if within else []
    past = (edit.path for edits in file_edits(project.repository, shas, within).values() for edit in edits)
    return [
        path
        for path in may_be_fragments(past, project.settings.notes.directory)
        if posixpath.dirname(path) in folders
    ]


def _with_habits(layout: Layout, paths: Sequence[str]) -> Layout:
    """The suffix that its fragments mostly have, and for want of settings, the types that their names use."""
    names = [posixpath.basename(path) for path in paths if layout.holds(path)]
    suffixes = Counter(found[0] if (found := _SUFFIX.search(name)) else "" for name in names)
    if not suffixes:
        return layout
    suffix = suffixes.most_common(1)[0][0]
    layout = layout._replace(suffix=suffix, markup=markup_of(suffix, layout.markup))
    if layout.tool == "towncrier" and not layout.types:
        used = Counter(word for name in names for word in name.split(".")[1:] if is_type(word))
        types = (*(word for word, _ in used.most_common()), *USUAL_TYPES["towncrier"])
        return layout._replace(types={word: word for word in types})
    return layout


def _declared_now(project: Project, paths: Sequence[str], files: Sequence[str], head: str) -> list[Layout]:
    root = project.repository.work_tree
    if root is None:
        return _declared_at(project, paths, head) if head else []
    names = sorted(set(settings_files(paths)).intersection(files))
    read = {name: read_bytes(root / name) for name in names if not (root / name).is_symlink()}
    return declared_layouts({name: data for name, data in read.items() if data}, project.warn)


def _declared_at(project: Project, paths: Sequence[str], tip: str) -> list[Layout]:
    listed = project.repository.list_files(tip, *settings_files(paths))
    oids = {path: file.oid for path, file in listed.items() if not file.is_link}
    blobs = project.repository.objects.blobs(oids.values())
    return declared_layouts({path: blobs[oid] for path, oid in oids.items() if oid in blobs}, project.warn)


def _emptied(project: Project, tip: str, baseline: str | None, layouts: list[Layout]) -> list[Layout]:
    """The folders that releases empty, unlike one of blog posts or of each release's page."""
    repository, folders = project.repository, [layout.folder for layout in layouts]
    held = repository.list_files(baseline, *folders) if baseline else {}
    left = {layout.folder: sum(map(layout.holds, held)) for layout in layouts}
    sure = [each for each in layouts if not left[each.folder] and _PLAINLY_FOR_NOTES.search(each.folder)]
    doubtful = [layout for layout in layouts if layout not in sure]
    if not doubtful:
        return sure
    folders = [layout.folder for layout in doubtful]
    shas = commits_touching(repository, list(filter(None, (tip, baseline))), folders, most=_RECENT_COMMITS)
    commits = file_edits(repository, shas, folders).values()
    for layout in doubtful:
        own = ([edit for edit in edits if layout.holds(edit.path)] for edits in commits)
        deleted = sum(len(edits) for edits in own if not any(edit.after for edit in edits))
        if deleted > 2 * left[layout.folder]:
            sure.append(layout)
    return sure
