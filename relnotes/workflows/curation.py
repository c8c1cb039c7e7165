"""Applying curation to a draft. The logic is imported only where there is a file to apply."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from relnotes.history.reconcile import reconcile
from relnotes.model.curation import Curation
from relnotes.model.document import Change
from relnotes.model.draft import Draft
from relnotes.model.highlights import Highlight
from relnotes.model.history import Corrections
from relnotes.model.pins import Pin
from relnotes.model.versions import Tag
from relnotes.render.summary import draft_summary
from relnotes.workflows.curation_files import other_layers
from relnotes.workflows.github import add_pull_requests
from relnotes.workflows.harvest import harvest
from relnotes.workflows.highlights import draft_group, draft_highlights
from relnotes.workflows.project import Project

if TYPE_CHECKING:
    from relnotes.curation.bullets import Arrangement


def apply_curation(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """Apply the rulings, and the summary and bullets that a person has had a hand in. Nothing is drafted:
    with no such text, `summary` is empty and so are `highlights`."""
    drafted = apply_rulings(project, drafted, curation)
    if not curation.layers:
        return drafted
    arranged = arrange(project, drafted, curation, drafts=False)
    chosen = (
        h if arranged.rearranged.isdisjoint(h.ids) else replace(h, wording="person")
        for h in arranged.highlights
    )
    worded = tuple(highlight for highlight in chosen if highlight.wording != "drafted")
    return _with_text(drafted, _summary(project, drafted, curation) or "", worded, arranged.taken_out)


def apply_rulings(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """Reword, recategorise and hide changes."""
    backports = {entry.id for entry in drafted.entries if entry.original or entry.source or entry.match}
    elsewhere = other_layers(project, drafted.range, backports) if backports else []
    if not curation.layers and not elsewhere:
        return drafted
    from relnotes.curation import rulings
    from relnotes.curation.stale import retitled

    corrects = partial(_corrects_a_match, project, drafted, curation.corrections)
    ruled, warnings = rulings.apply_rulings(drafted, curation.layers, backports, elsewhere, corrects)
    project.warn_all([*warnings, *retitled(ruled.release, curation.layers)])
    return ruled


def add_text(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """The summary and the highlights: what is curated, and a draft of the rest."""
    release = drafted.release
    if not curation.layers and not drafted.reworded:
        return _with_text(drafted, draft_summary(release), draft_highlights(project, drafted), frozenset())
    arranged, summary = arrange(project, drafted, curation), _summary(project, drafted, curation)
    summary = draft_summary(release) if summary is None else summary
    return _with_text(drafted, summary, arranged.highlights, arranged.taken_out)


def arrange(project: Project, drafted: Draft, curation: Curation, *, drafts: bool = True) -> "Arrangement":
    from relnotes.curation import bullets
    from relnotes.curation.revision import Drafter

    drafter = Drafter(
        bullets=lambda changes: draft_highlights(project, _part(drafted, changes)),
        group=lambda changes, area: draft_group(project, _part(drafted, changes), area),
    )
    arranged = bullets.arrange(drafted, curation.layers, drafter if drafts else None)
    project.warn_all(arranged.warnings)
    return arranged


def apply_to_pins(project: Project, drafted: Draft, curation: Curation) -> Draft:
    if not curation.layers:
        return drafted
    from relnotes.curation.pins import rule_pins

    def moved_since(pin: Pin, candidate: Tag) -> bool:
        from relnotes.history.baseline import find_tag

        tag = find_tag(candidate, project.tags(candidate.family))
        point = tag and project.repository.tag_points([tag.name]).get(tag.name)
        if not point:
            return True
        later = project.log.between(drafted.range.head.sha, point.sha)
        movers = (c.commits for c in drafted.release.changes if (c.original or c.number) in pin.numbers)
        return any(sha in later for commits in (pin.commits, *movers) for sha in commits)

    pins, warnings = rule_pins(drafted.release, curation.layers, moved_since, is_whole=not drafted.paths)
    project.warn_all(warnings)
    return drafted._replace(release=replace(drafted.release, pins=pins))


def _corrects_a_match(project: Project, drafted: Draft, corrections: Corrections, name: str) -> bool:
    """A corrected match leaves no trace of the old one, so only matching again tells it from a mistyped name."""
    others = {other: originals for other, originals in corrections.originals.items() if other != name}
    found = add_pull_requests(project, harvest(project, drafted.range.baseline, drafted.range.head))
    without = reconcile(found, project.spellings, "", corrections._replace(originals=others))
    return [(e.id, e.status) for e in without] != [(e.id, e.status) for e in drafted.entries]


def _summary(project: Project, drafted: Draft, curation: Curation) -> str | None:
    from relnotes.curation.summary import curated_summary

    summary, warnings = curated_summary(drafted.release, curation.layers)
    project.warn_all(() if drafted.paths else warnings)
    return summary


def _part(drafted: Draft, changes: Sequence[Change]) -> Draft:
    """The draft with only these of its changes."""
    wanted = set(map(id, changes))
    places = [place for place, change in enumerate(drafted.release.changes) if id(change) in wanted]
    release = replace(drafted.release, changes=tuple(drafted.release.changes[place] for place in places))
    return drafted._replace(entries=tuple(drafted.entries[place] for place in places), release=release)


def _with_text(
    drafted: Draft, summary: str, highlights: tuple[Highlight, ...], taken_out: frozenset[str]
) -> Draft:
    changes = tuple(
        replace(change, taken_out=True) if change.id in taken_out else change
        for change in drafted.release.changes
    )
    return drafted._replace(
        release=replace(drafted.release, summary=summary, highlights=highlights, changes=changes)
    )
