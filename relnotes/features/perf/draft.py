"""`perf draft`: the entries that a release lacks."""

import re
from collections.abc import Collection, Sequence

from relnotes.changes.ranges import resolve_range
from relnotes.errors import InputError
from relnotes.features.curation.apply import curated_changes
from relnotes.features.curation.files import curation_for
from relnotes.features.perf.blocks import as_saved_text
from relnotes.features.perf.branch import project_links
from relnotes.features.perf.catalog import Catalog, changed_configs, matching, read_catalog
from relnotes.features.perf.describe import abridged, describe
from relnotes.features.perf.entries import FieldValue, PerfEntries, PerfEntry
from relnotes.features.perf.file_changes import file_changes, is_read
from relnotes.features.perf.files import find_catalogs, find_changelog, live, other_files
from relnotes.features.perf.impact import Impact, find_impact, scenario_types
from relnotes.features.perf.links import PLACEHOLDER
from relnotes.features.perf.namesakes import likely_keys
from relnotes.features.perf.release_entries import entries_added_by, landing_ends
from relnotes.features.perf.schema import LINK, SCENARIOS
from relnotes.forges.addresses import REQUEST_PATH
from relnotes.git.checkout import CommitFiles, read_versions
from relnotes.model.document import Change
from relnotes.model.history import Trace
from relnotes.project.project import PathLike, Project

_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


def draft_perf_entries(
    version: str | None = None,
    *,
    from_ref: str | None = None,
    to_ref: str | None = None,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
) -> PerfEntries:
    """Entries for the release's changes that changed a config or are of category `perf`, and have none."""
    project = Project(repo, config=config, offline=offline)
    settings = project.settings.perf
    release_range = resolve_range(project, version, from_ref=from_ref, to_ref=to_ref)
    drafted = curated_changes(project, release_range, curation_for(project, release_range))
    head = CommitFiles(project.repository, drafted.range.head.sha)
    file = find_changelog(head.files, settings)
    text = as_saved_text(head.read([file]).get(file), file) if file else ""
    catalog = read_catalog(head.read(find_catalogs(head.files, settings)))
    links = project_links(project, text)

    linked = {int(number) for number in re.findall(rf"{LINK}:\s++\S*{REQUEST_PATH}([0-9]{{1,10}})", text)}
    lacking = [
        (trace, change)
        for trace, change in zip(drafted.traces, drafted.release.changes, strict=True)
        if change.status not in ("reverted", "shipped")
        and trace.landing.commits
        and not trace.numbers & linked
    ]
    recorded = {
        trace.id for trace, added in entries_added_by(project, [trace for trace, _ in lacking]) if added
    }
    lacking = [(trace, change) for trace, change in lacking if trace.id not in recorded]
    entries = []
    impacts = _impacts(project, [trace for trace, _ in lacking], catalog, live(head.files, settings))
    for (trace, change), impact in zip(lacking, impacts, strict=True):
        keys = tuple(key for key in impact.keys if key in catalog or not catalog)
        if keys or change.category == "perf":
            listed = keys or (_fallback_key(project, trace, change, catalog, impact),)
            number = change.original or change.number
            # With no link, nothing else would say which pull request the entry is for.
            cited = f" (#{number})" if number and not links.sites else ""
            lines = (_ESCAPED.sub(r"\1", change.summary) + cited, *describe(impact, keys, listed))
            link = links.to(number) if links.sites else PLACEHOLDER
            scenarios = scenario_types(impact, catalog, listed, text)
            fields: dict[str, FieldValue] = {SCENARIOS: scenarios} if scenarios else {}
            entries.append(PerfEntry(keys=listed, description=lines, link=link, number=number, fields=fields))
    if entries and not links.sites:
        project.warn("perf-no-link", "the repository's address is unknown; set perf.repository_url for links")
    return PerfEntries(entries=tuple(entries), warnings=project.take_warnings())


def _impacts(
    project: Project, traces: Sequence[Trace], catalog: Catalog, tree: Collection[str]
) -> list[Impact]:
    settings = project.settings.perf
    touched = [find_catalogs(trace.paths, settings) for trace in traces]
    wanted = [
        (sha, file)
        for trace, files in zip(traces, touched, strict=True)
        for sha in landing_ends(trace)
        if sha
        for file in (*files, *filter(is_read, other_files(trace.paths, settings) if catalog else ()))
    ]
    versions = read_versions(project.repository, wanted)

    def at_both_ends(trace: Trace, files: Sequence[str]) -> list[dict[str, bytes]]:
        return [
            {f: versions[sha, f] for f in files if sha and (sha, f) in versions}
            for sha in landing_ends(trace)
        ]

    impacts = []
    for trace, files in zip(traces, touched, strict=True):
        old, new = (read_catalog(side, is_history=True) for side in at_both_ends(trace, files))
        try:
            changes = changed_configs(old, new)
        except InputError as error:
            project.warn(
                "perf-unreadable", f"the configs of {trace.landing.name} cannot be read: {error.message}"
            )
            changes = []
        others = other_files(trace.paths, settings)
        changed = file_changes(others, *at_both_ends(trace, others))
        impacts.append(find_impact(changes, catalog, changed, settings.paths, tree))
    return impacts


def _fallback_key(project: Project, trace: Trace, change: Change, catalog: Catalog, impact: Impact) -> str:
    if change.scope and (not catalog or matching(change.scope, catalog)):
        return change.scope
    likely = list(impact.scripts) or likely_keys([change.title, *trace.paths], catalog)
    advice = f"; likely: {abridged(likely, 4)}" if likely else ""
    project.warn(
        "perf-no-key", f"no key can be derived for {trace.landing.name}, so it has {PLACEHOLDER}{advice}"
    )
    return PLACEHOLDER
