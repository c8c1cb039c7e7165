"""Which package a range is about, and which of its changes are that package's."""

from collections.abc import Sequence

from relnotes.changes.moves import moves_of
from relnotes.errors import InputError
from relnotes.formats.globs import is_within, tree_matcher
from relnotes.formats.phrases import first_few
from relnotes.history.branches import branch_release
from relnotes.history.families import family_for
from relnotes.model.draft import Draft
from relnotes.model.history import Point, ReleaseRange, Trace
from relnotes.model.packages import Package
from relnotes.model.versions import family_of
from relnotes.project.project import Project, as_many


def package_at(project: Project, family: str | None, point: Point) -> Package | None:
    """The package that a tag's family means, else the one that was asked for, as that commit lays it out."""
    asked = project.package
    tagged = project.package_of(family, point.sha) if family is not None else None
    if asked and family and (meant := project.package_of(family)) and meant.name != asked.name:
        raise InputError(
            f"tags that start with '{family}' are releases of {meant.name}, not of {asked.name}",
            hint="Leave out --package, or give a bare version.",
        )
    if not tagged and asked:
        tagged = (project.packages_at(point.sha).named(asked.name) or asked)._replace(family=asked.family)
    if (
        tagged
        and project.settings.packages
        and not project.repository.list_files(point.sha, tagged.folder or ".")
    ):
        # The settings say where it is today.
        from relnotes.project.packages import found_packages

        then = found_packages(project.repository, point.sha, project.families.sizes, project.warn).named(
            tagged.name
        )
        return tagged._replace(paths=(*then.paths, *tagged.paths), nested=then.nested) if then else tagged
    return tagged


def package_between(project: Project, old: Point | None, new: Point) -> Package | None:
    """For refs: the package that their tags mean, in the folders that it has at either end."""
    tags = project.repository.tag_names
    families = [family_of(end.name) for end in (new, old) if end and end.name in tags]
    package = package_at(project, next(iter(families), None), new)
    if not package or not old:
        return package
    before = project.packages_at(old.sha).named(package.name)
    if families[1:] and families[1] != families[0] and not project.package:
        theirs = project.package_of(families[1] or "", old.sha)
        if not theirs or theirs.name != package.name:
            return None
    return (
        package._replace(paths=tuple(dict.fromkeys((*package.paths, *before.paths)))) if before else package
    )


def package_of_branch(project: Project, branch: str) -> Package | None:
    """The package that a branch such as `cli-1.2.x` is named for."""
    families = () if branch_release(branch) else project.families.sizes
    return next((project.package_of(each) for each in families if branch_release(branch, each)), None)


def heading_name(project: Project, release_range: ReleaseRange) -> str | None:
    """The package's, where no tag's prefix says whose notes these are."""
    package, version = release_range.package, release_range.version
    return package.name if package and not (version and version.family) else project.name


def scope_between(
    project: Project, old: Point | None, new: Point | None, paths: Sequence[str]
) -> tuple[str, ...]:
    """The globs that a command on refs keeps to. With no ref it reads the work tree."""
    if paths:
        return as_many(paths)
    package = package_between(project, old, new) if new else project.package
    return package.globs if package else ()


def scope_of(drafted: Draft) -> tuple[str, ...]:
    """The globs that a draft keeps to; none for the whole repository."""
    return drafted.range.package.globs if drafted.range.package else drafted.paths


def narrowed(
    project: Project, release_range: ReleaseRange, traces: Sequence[Trace], paths: Sequence[str]
) -> tuple[ReleaseRange, Sequence[Trace]]:
    """The changes to `paths`, else to the range's package, which comes back with the folders that it left."""
    package = release_range.package
    if paths:
        return release_range._replace(package=None), _touching(project, traces, paths)
    if not package:
        _warn_of_unknown_prefix(project, release_range)
        return release_range, traces
    moves = list(moves_of(project, package.folder, traces))

    def is_ours(place: int, trace: Trace) -> bool:
        former = tuple(path for move in moves if place < move.place for path in move.old)
        return any(package.holds(path) or (former and is_within(path, former)) for path in trace.paths)

    kept = [trace for place, trace in enumerate(traces) if is_ours(place, trace)]
    if not kept and project.settings.packages and not _has_files(project, package, release_range.head):
        project.warn(
            "no-path-match",
            f"the path of the package {package.name} matches no file at {release_range.head.name}",
        )
    left = (path for move in moves for path in move.old)
    return release_range._replace(package=package._replace(paths=(*package.paths, *left))), kept


def _has_files(project: Project, package: Package, point: Point) -> bool:
    return any(map(package.holds, project.repository.list_files(point.sha)))


def _touching(project: Project, traces: Sequence[Trace], paths: Sequence[str]) -> Sequence[Trace]:
    # An empty commit has no file to match, and is still part of "everything".
    if "**" in paths:
        return traces
    matches = tree_matcher(tuple(paths))
    kept = [trace for trace in traces if any(map(matches, trace.paths))]
    if traces and not kept:
        project.warn(
            "no-path-match", f"no change touches {', '.join(paths)}; paths start at the repository's root"
        )
    for path in paths:
        folder = Package("", (path.removeprefix("./").strip("/"),), "").folder
        for move in moves_of(project, folder, traces):
            earlier = (file for trace in traces[: move.place] for file in trace.paths)
            if any(is_within(file, move.old) and not matches(file) for file in earlier):
                project.warn(
                    "path-moved",
                    f"{traces[move.place].landing.name} moved {first_few(move.old)} to "
                    f"{folder}. For the changes before that, give the old name with another --path",
                )
    return kept


def _warn_of_unknown_prefix(project: Project, release_range: ReleaseRange) -> None:
    family = release_range.version.family if release_range.version else ""
    if not family or project.families.is_the_projects(family):
        return
    packages = project.packages_at(release_range.head.sha)
    if len(packages) > 1 and family != family_for(project.settings.tag_prefix or ""):
        project.warn(
            "unknown-package",
            f"the prefix '{family}' names no one package of {first_few(packages.names)}, so "
            "the whole repository is read. Declare it under `packages`, or add --path",
        )
