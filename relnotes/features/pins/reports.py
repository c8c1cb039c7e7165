"""The use cases of `relnotes pins`."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from relnotes.changes.packages import scope_between
from relnotes.changes.pipeline import changes_between
from relnotes.changes.ranges import resolve_ref
from relnotes.errors import InputError
from relnotes.features.pins.agreement import drift_in
from relnotes.features.pins.checks import find_problems, suggest_pin
from relnotes.features.pins.compare import compare_pins
from relnotes.features.pins.declared import claimed_by, declared_rows, resolve
from relnotes.features.pins.files import PinReader, Snapshot, at
from relnotes.features.pins.occurrences import plain_name
from relnotes.features.pins.report_records import PinCheck, PinDiff, PinHistory, PinList, PinValue
from relnotes.features.pins.rows import as_value, merge_occurrences
from relnotes.features.pins.tables import moved_first
from relnotes.model.history import Point, Trace
from relnotes.project.project import PathLike, Project

log = logging.getLogger(__name__)


def show_pins(
    ref: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    paths: Sequence[str] = (),
    package: str | None = None,
) -> PinList:
    """The declared and the found pins at a ref, or with no ref in the work tree."""
    project = Project(repo, config=config, offline=offline, package=package)
    scope = scope_between(project, None, None if ref is None else resolve_ref(project, ref), paths)
    snapshot = _snapshot(PinReader(project, scope), ref)
    return PinList(ref=snapshot.ref, pins=values_in(snapshot), warnings=project.take_warnings())


def diff_pins(
    old: str,
    new: str,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    paths: Sequence[str] = (),
    package: str | None = None,
) -> PinDiff:
    """The pins that differ between two refs, and the declared ones that a table shows in any case."""
    project = Project(repo, config=config, offline=offline, package=package)
    start, end = resolve_ref(project, old), resolve_ref(project, new)

    def traces() -> Sequence[Trace]:
        if project.repository.is_shallow:
            project.warn("shallow-clone", "this is a shallow clone, so the pull requests are not named")
            return ()
        return changes_between(project, start, end)

    compared = compare_pins(
        project, start, end, paths=scope_between(project, start, end, paths), traces=traces
    )
    pins = tuple(pin for pin in compared if pin.changed or pin.table)
    return PinDiff(old=start.name, new=end.name, pins=pins, warnings=project.take_warnings())


def pin_history(
    name: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    limit: int | None = 20,
    prereleases: bool = False,
    package: str | None = None,
) -> PinHistory:
    """One pin at each of the highest releases. With no name, the declared pins, or else the main found ones."""
    project = Project(repo, config=config, offline=offline, package=package)
    points = _releases(project, limit, prereleases)
    declared = {plain_name(pin.name) for pin in project.settings.pins}
    search = plain_name(name) not in declared if name else not declared
    scope = scope_between(project, points[-1], points[0], ())
    snapshots = PinReader(project, scope).snapshots(points, manifests=search)
    releases = [PinList(ref=s.ref, pins=values_in(s, search=search, may_be_absent=True)) for s in snapshots]
    if name:
        releases = _only(releases, _named(name, releases, declared))
    elif search:
        releases = _only(releases, _main_pins(releases, project.settings.pin_discovery.max_rows))
    return PinHistory(releases=tuple(releases), warnings=project.take_warnings())


def check_pins(
    ref: str | None = None, *, repo: PathLike = ".", config: PathLike | None = None, offline: bool = False
) -> PinCheck:
    """Drift, broken `requires` rules and missing declared pins at a ref, or with no ref in the work tree."""
    project = Project(repo, config=config, offline=offline)
    snapshot = _snapshot(PinReader(project), ref)
    problems = (*find_problems(snapshot, resolve(project.settings.pins, snapshot)), *drift_in(snapshot))
    return PinCheck(ref=snapshot.ref, ok=not problems, problems=problems, warnings=project.take_warnings())


def values_in(
    snapshot: Snapshot, *, search: bool = True, may_be_absent: bool = False
) -> tuple[PinValue, ...]:
    """The declared pins, then with `search` those found elsewhere."""
    reader = snapshot.reader
    occurrences = snapshot.found() if search else []
    if not may_be_absent:
        reader.warn_of_doubts(occurrences, snapshot.ref)
    found, declared = merge_occurrences(occurrences), []
    for resolved in resolve(reader.project.settings.pins, snapshot):
        if resolved.problem and not (may_be_absent and resolved.is_absent):
            reader.project.warn(resolved.problem.code, f"{resolved.problem.message}{at(snapshot.ref)}")
        claimed = claimed_by(resolved, snapshot, occurrences)
        found = [row for row in found if claimed.isdisjoint(row.occurrences)]
        if reader.discovery.covers_any(reading.location for reading in resolved.readings):
            declared += declared_rows(None, resolved)
    return tuple(as_value(row.pin) for row in (*declared, *found))


def _snapshot(reader: PinReader, ref: str | None) -> Snapshot:
    if ref is None:
        return reader.current()
    return reader.snapshots([resolve_ref(reader.project, ref)], manifests=True)[0]


def _releases(project: Project, limit: int | None, prereleases: bool) -> list[Point]:
    """Highest first."""
    tags = list({tag.order: tag for tag in project.tags()}.values())
    chosen = [tag for tag in tags if prereleases or not tag.is_prerelease] or tags
    if not chosen:
        raise InputError("this repository has no release tags", hint="If it should, run `git fetch --tags`.")
    if limit and len(chosen) > limit:
        log.info("Showing the highest %d of %d releases; --limit 0 shows all.", limit, len(chosen))
    return list(project.repository.tag_points(tag.name for tag in chosen[::-1][: limit or None]).values())


def _named(name: str, releases: Sequence[PinList], declared: set[str]) -> set[str]:
    known = declared | {plain_name(pin.name) for release in releases for pin in release.pins}
    wanted = plain_name(name)
    # `sglang` finds the image `example/sglang`.
    found = {wanted} & known or {other for other in known if other.rpartition("/")[2] == wanted}
    if not found:
        raise InputError(f"none of these releases has a pin called '{name}'", hint=suggest_pin(name, known))
    return found


def _main_pins(releases: Sequence[PinList], limit: int) -> set[str]:
    main = [[pin for pin in release.pins if not pin.folded] for release in releases]
    shipped = moved_first(main, lambda pin: plain_name(pin.name))
    if len(shipped) > limit:
        log.info("Showing %d of %d pins; name one, or declare those that matter.", limit, len(shipped))
    return set(shipped[:limit])


def _only(releases: Sequence[PinList], names: set[str]) -> list[PinList]:
    """A name's pins in the tests are left out, unless it never ships."""
    shipped = {plain_name(pin.name) for release in releases for pin in release.pins if not pin.folded}

    def is_kept(pin: PinValue) -> bool:
        return plain_name(pin.name) in names and not (pin.folded and plain_name(pin.name) in shipped)

    return [replace(release, pins=tuple(filter(is_kept, release.pins))) for release in releases]
