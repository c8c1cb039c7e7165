"""Reading both ends of a range, and gathering what each comparison finds."""

import logging
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from relnotes.features.api.credit import credit
from relnotes.features.api.facts import Finding
from relnotes.features.api.keys import compare_keys
from relnotes.features.api.manual import Manual
from relnotes.features.api.names import NameComparison
from relnotes.features.api.reading import CodeReader
from relnotes.features.api.settings import ApiSettings
from relnotes.features.api.snapshot import Snapshot
from relnotes.formats.globs import tree_matcher

log = logging.getLogger(__name__)

_KINDS = ("removed", "changed", "deprecated", "added")
_SURFACES = ("setting", "option", "environment", "python")

Differences = tuple[list[tuple[dict[str, Any], tuple[str, ...], str | None]], list[tuple[str, str]]]
"""Each finding's fields, files and commit; and the files that cannot be read, with why."""


def find_differences(
    reader: CodeReader,
    old_sha: str,
    new_sha: str,
    commits: Sequence[tuple[str | None, str]],
    paths: Sequence[str],
    settings: ApiSettings,
) -> Differences:
    old, new = (Snapshot(reader, reader.repository.list_files(sha)) for sha in (old_sha, new_sha))
    reader.fetch([*old.oids, *new.oids])
    is_within = tree_matcher(tuple(paths)) if paths else bool
    changed = [
        module
        for module in sorted({*old.modules, *new.modules})
        if old.oid(module) != new.oid(module)
        and any(is_within(side.modules[module]) for side in (old, new) if module in side.modules)
    ]
    try:
        for done, module in enumerate(changed):
            log.info("Reading the code", extra={"progress": (done, len(changed))})
            old.facts(module), new.facts(module)
        manuals = Manual(reader, old.files), Manual(reader, new.files)
        names = list(NameComparison(old, new, changed, manuals).findings())
        findings = _once_each(names, list(compare_keys(old, new, changed, manuals)))
        findings = [_as_set(each, settings) for each in findings if not _matches(each, settings.ignore)]
        findings = _unless_broken(findings, new)
        shas = credit(reader, findings, commits, old.module_at | new.module_at)
    finally:
        log.info("Reading the code", extra={"progress": (len(changed), len(changed))})
    rows = [
        ({name: value for name, value in each._asdict().items() if name != "place"}, each.place.files, sha)
        for each, sha in zip(findings, shas, strict=True)
    ]
    return rows, sorted((old.unreadable | new.unreadable).items())


def _once_each(names: list[Finding], keys: list[Finding]) -> list[Finding]:
    """A config class's field is a Python name too. It is told as a setting, unless it is surer as a name."""

    def field(finding: Finding) -> tuple[str, ...]:
        return (finding.kind, *[*finding.name.split("."), *filter(None, [finding.parameter])][-2:])

    sure = {field(each) for each in names if each.certain and each.parameter}
    keys = [each for each in keys if field(each) not in sure]
    told = set(map(field, keys))
    found = {
        (*each[:3], each.parameter): each for each in (*keys, *(n for n in names if field(n) not in told))
    }
    return sorted(
        found.values(),
        key=lambda each: (
            _KINDS.index(each.kind),
            _SURFACES.index(each.surface),
            each.name,
            each.parameter or "",
        ),
    )


def _unless_broken(findings: list[Finding], new: Snapshot) -> list[Finding]:
    """What a file lacks is unknown if it does not parse. Only those that lost a known name are parsed whole."""
    losses = (each for each in findings if each.kind == "removed" and not each.internal)
    files = {file for each in losses for file in each.place.files}
    broken = {file for file in files if not new.parses(file)}
    return [each for each in findings if each.kind != "removed" or broken.isdisjoint(each.place.files)]


def _matches(finding: Finding, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(finding.name, each) or fnmatchcase(finding.name, f"{each}.*") for each in patterns)


def _as_set(finding: Finding, settings: ApiSettings) -> Finding:
    """Each comparison says whether a finding is sure, and whether users know the name. It takes both."""
    is_internal = finding.internal and not _matches(finding, settings.public)
    return finding._replace(internal=is_internal, certain=finding.certain and not is_internal)
