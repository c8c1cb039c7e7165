"""What a repository shows of its habits: its tags, titles, pins, fragments and packages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from relnotes.features.author_notes.discovery import project_layouts
from relnotes.features.author_notes.kinds import kind_of
from relnotes.features.pins.reports import show_pins
from relnotes.history.landings import group_landings
from relnotes.model.history import Trace
from relnotes.model.versions import family_of
from relnotes.outputs.changelog.files import existing_changelog
from relnotes.outputs.init.records import FoundFragments, FoundPackage, Survey
from relnotes.outputs.init.title_styles import title_style
from relnotes.project.project import PathLike, Project
from relnotes.storage.folders import file_names

_RECENT_CHANGES = 200
_BRACKETED_PRESET = "inference"
_FAMILIES_SHOWN = 5


def survey_repository(project: Project, root: Path, config: PathLike | None) -> Survey:
    latest = max(project.tags(), key=lambda tag: (not tag.is_prerelease, tag.order), default=None)
    entries = list(_recent_changes(project))
    style = title_style([entry.title for entry in entries])
    has_preset = style == "bracketed" and _BRACKETED_PRESET in project.categories.presets
    preset = _BRACKETED_PRESET if has_preset else None
    classifier = (Project(root, offline=True, preset=preset) if preset else project).classifier
    changes = [classifier.classify(entry, []) for entry in entries]
    pins = show_pins(repo=project.folder, config=config, offline=project.offline)
    project.warn_all(pins.warnings)
    pin_files = Counter(location.file for pin in pins.pins if not pin.folded for location in pin.locations)
    fragments = _fragments(project)
    collected_into = (
        fragments.changelog if fragments and (root / (fragments.changelog or "")).is_file() else None
    )
    return Survey(
        project=project.name or root.name,
        tag_prefix=latest.family + latest.v if latest else "",
        latest_tag=latest.name if latest else None,
        other_tag_prefixes=_other_families(project.repository.tag_names, project.family),
        title_style=style,
        titles_read=len(changes),
        titles_unclassified=sum(
            change.category == "other" and change.status == "listed" for change in changes
        ),
        preset=preset,
        pins=sum(not pin.folded for pin in pins.pins),
        pin_files=tuple(file for file, _ in pin_files.most_common()),
        changelog=project.settings.changelog.file or collected_into or existing_changelog(file_names(root)),
        fragments=fragments,
        packages=_released_packages(project),
    )


def _recent_changes(project: Project) -> Iterator[Trace]:
    if head := project.repository.find("HEAD"):
        start = project.repository.find(f"{head.sha}~{_RECENT_CHANGES}")
        commits = project.log.between(head.sha, *([start.sha] if start else []))
        landings = group_landings(commits, head.sha, project.spellings)
        recent = [landing for landing in landings if not landing.only_merges][-_RECENT_CHANGES:]
        deltas = project.log.deltas(landing.commits[0] for landing in recent)
        for landing in recent:
            yield Trace(landing._replace(paths=deltas[landing.sha].paths), landing.title, landing.authors)


def _other_families(tag_names: Iterable[str], family: str) -> tuple[str, ...]:
    sizes = Counter(other for name in tag_names if (other := family_of(name)) and other != family)
    return tuple(other for other, _ in sizes.most_common(_FAMILIES_SHOWN))


def _fragments(project: Project) -> FoundFragments | None:
    layout = next(iter(project_layouts(project)), None)
    if layout is None:
        return None
    unplaced = (name for name, title in layout.types.items() if not kind_of(name) and not kind_of(title))
    return FoundFragments(
        format=layout.tool,
        directory=layout.folder,
        changelog=layout.changelog,
        unplaced_types=tuple(unplaced),
    )


def _released_packages(project: Project) -> tuple[FoundPackage, ...]:
    """Those with tags, unless a tag for the whole repository always comes with them. Before any tag, all."""
    packages = [each for each in project.packages_at().all() if each.family]
    latest = {each.name: tags[-1] for each in packages if (tags := project.tags(each.family))}
    whole = [] if project.package_of(project.main_family) else [tag.name for tag in project.tags()]
    points = project.repository.tag_points([*whole, *(tag.name for tag in latest.values())])
    together = {(points[tag.name].sha, tag.order) for tag in project.tags() if whole and tag.name in points}
    found = []
    for each in packages:
        tag = latest.get(each.name)
        is_apart = tag and tag.name in points and (points[tag.name].sha, tag.order) not in together
        if is_apart or not project.families.sizes:
            prefix = tag.family + tag.v if tag else each.family
            found.append(FoundPackage(name=each.name, path=each.folder or ".", tag_prefix=prefix))
    return tuple(found)
