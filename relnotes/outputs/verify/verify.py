"""Holding notes against what shipped."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from relnotes.changes.ranges import describe_range, resolve_range
from relnotes.errors import InputError
from relnotes.features.curation.apply import curated_changes
from relnotes.features.curation.files import curation_for
from relnotes.forges.github.actions import read_event
from relnotes.model.draft import Draft
from relnotes.model.history import ReleaseRange
from relnotes.outputs.verify.announcements import Announcements
from relnotes.outputs.verify.citations import Citation, read_citations
from relnotes.outputs.verify.omissions import omissions
from relnotes.outputs.verify.pins import wrong_pins
from relnotes.outputs.verify.records import UNTRUE, Verification
from relnotes.outputs.verify.source import NotesText, for_release, from_changelog, from_file, from_release
from relnotes.outputs.verify.wording import stems, tells_of
from relnotes.project.project import PathLike, Project, as_many

log = logging.getLogger(__name__)

# This many links that fit the range show that another address is this repository's, as after a rename.
_LINKS_TO_BE_SURE = 3
# A pin with no known version is never held against the notes.
_FOR_DRAFTS = ("unresolved-pin",)


def verify(
    version: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    notes: PathLike | None = None,
    published: bool = False,
    strict: bool = False,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
    package: str | None = None,
) -> Verification:
    """Hold the file `notes`, the published release or the changelog's section against what shipped.

    With no version, the newest section is checked. With `strict`, every finding makes `ok` false.
    """
    project = Project(repo, config=config, offline=offline, package=package)
    return verify_version(
        project,
        version,
        notes=notes,
        published=published,
        strict=strict,
        from_ref=from_ref,
        to_ref=to_ref,
        paths=paths,
    )


def verify_version(
    project: Project,
    version: str | None,
    *,
    notes: PathLike | None,
    published: bool,
    strict: bool,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
) -> Verification:
    if notes is not None and published:
        raise InputError("--notes and --published name different notes", hint="Give one of them.")
    text = from_file(project, notes) if notes is not None else None
    if version is None and published:
        version = read_event(project.environment).tag
    elif version is None and to_ref is None:
        version = (text := text or from_changelog(project, project.package)).newest_version()
    release_range = resolve_range(project, version, from_ref=from_ref, to_ref=to_ref)
    log.info(describe_range(release_range))
    if published:
        if not release_range.version:
            raise InputError("--published needs a version", hint="Name the release's tag.")
        text = from_release(project, release_range.version)
    # The changelog is where the package lies today.
    package = release_range.package and (project.package or project.package_of(release_range.family))
    text = text or for_release(project, release_range, package)
    return _check(project, release_range, text, as_many(paths), strict)


def _check(
    project: Project, release_range: ReleaseRange, text: NotesText, paths: Sequence[str], strict: bool
) -> Verification:
    own, candidates = text.part_for(release_range, project.tags(release_range.family))
    if not own:
        project.warn("empty-notes", f"{text.name} says nothing of {release_range.name}")
    curation = curation_for(project, release_range)
    drafted = curated_changes(project, release_range, curation, paths)
    forge = project.hosting.forge
    cited, earlier = (
        [citation for each in part for citation in read_citations(each, text.definitions, forge)]
        for part in (own, candidates)
    )
    ours = _our_names(project, drafted, cited)
    announcements = Announcements(project, drafted, curation.corrections)
    findings = [
        *announcements.findings([each for each in cited if each.repository in ours and not each.is_issue]),
        *wrong_pins(project, drafted, curation, own),
    ]
    findings.sort(key=lambda finding: finding.line or 0)
    # With no address to go by, any link may be the mention.
    mentions = [each for each in (*cited, *earlier) if each.repository in ours or not project.remote]
    findings += omissions(project, drafted, [*own, *candidates], mentions)
    return Verification(
        version=release_range.name,
        previous=drafted.release.previous,
        source=text.name,
        ok=not any(strict or finding.code in UNTRUE for finding in findings),
        checked=announcements.checked,
        findings=tuple(findings),
        warnings=tuple(each for each in project.take_warnings() if each.code not in _FOR_DRAFTS),
    )


def _our_names(project: Project, drafted: Draft, citations: Sequence[Citation]) -> set[str]:
    """The remote's name, and any other under which the notes plainly link this range's changes."""
    summaries = {
        number: change.summary
        for change in drafted.release.changes
        for number in (change.number, change.original)
    }
    fits = defaultdict(list)
    for citation in citations:
        if citation.number and "/" in citation.repository:
            summary = summaries.get(citation.number, "")
            fits[citation.repository].append(tells_of(stems(citation.statement.text), summary, 0.25))
    needed = _LINKS_TO_BE_SURE if project.remote else 1
    others = {name for name, found in fits.items() if sum(found) >= max(needed, len(found) / 4)}
    return {"", *others, *([project.remote.slug.lower()] if project.remote else [])}
