"""Applying curation to a draft. The logic is imported only where there is a file to apply."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from relnotes.changes.pipeline import changes_between
from relnotes.features.author_notes.in_draft import noted_changes
from relnotes.features.curation.files import other_layers
from relnotes.features.curation.layers import Curation
from relnotes.features.highlights.in_draft import draft_group, draft_highlights
from relnotes.features.review.codes import by_urgency
from relnotes.model.document import Highlight
from relnotes.model.draft import Draft
from relnotes.model.history import Corrections, Harvest, ReleaseRange
from relnotes.project.project import Project
from relnotes.render.summary import draft_summary

if TYPE_CHECKING:
    from relnotes.features.curation.arrangement import Arrangement
    from relnotes.features.curation.revision import Drafter


def curated_changes(
    project: Project,
    release_range: ReleaseRange,
    curation: Curation,
    paths: Sequence[str] = (),
    *,
    found: Harvest | None = None,
) -> Draft:
    """A range's changes, classified, with a person's rulings applied."""
    classified = noted_changes(
        project, release_range, curation.corrections, paths, found=found, audited=False
    )
    return apply_rulings(project, classified, curation)


def add_persons_text(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """The summary and bullets that a person has had a hand in. Nothing is drafted: with no such text,
    `summary` is empty and so are `highlights`."""
    if not curation.layers:
        return drafted
    arranged = arrange(project, drafted, curation, drafts=False)
    chosen = (
        h if arranged.rearranged.isdisjoint(h.ids) else replace(h, wording="person")
        for h in arranged.highlights
    )
    worded = tuple(highlight for highlight in chosen if highlight.wording != "drafted")
    own, taken_out = curation.layers[0].content, arranged.taken_out
    if own.drafted_bullets == "none":
        # A blank page is where the highlights start, and no verdict on any change.
        taken_out = taken_out.intersection(own.taken_out)
    return _with_text(drafted, _summary(project, drafted, curation) or "", worded, taken_out)


def apply_rulings(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """Reword, recategorise and hide changes."""
    backports = {trace.id for trace in drafted.traces if trace.original or trace.source or trace.match}
    elsewhere = other_layers(project, drafted.range, backports) if backports else []
    if not curation.layers and not elsewhere:
        return drafted
    from relnotes.features.curation import rulings
    from relnotes.features.curation.stale import retitled

    corrects = partial(_corrects_a_match, project, drafted, curation.corrections)
    ruled, warnings = rulings.apply_rulings(drafted, curation.layers, backports, elsewhere, corrects)
    project.warn_all([*warnings, *retitled(ruled.release, curation.layers)])
    return ruled


def add_text(project: Project, drafted: Draft, curation: Curation) -> Draft:
    """The summary, headlines and highlights: what is curated, and a draft of the rest. Then the review
    list is settled, so features add their items before this."""
    drafted = with_review(_with_headlines(project, drafted, curation), curation)
    release = drafted.release
    if not curation.layers and not drafted.reworded:
        return _with_text(drafted, draft_summary(release), draft_highlights(project, drafted), frozenset())
    arranged, summary = arrange(project, drafted, curation), _summary(project, drafted, curation)
    summary = draft_summary(replace(release, highlights=arranged.highlights)) if summary is None else summary
    return _with_text(drafted, summary, arranged.highlights, arranged.taken_out, arranged.rearranged)


def with_review(drafted: Draft, curation: Curation) -> Draft:
    """With the review items that no ruling or dismissal has closed, most urgent first."""
    items = drafted.release.review
    if curation.layers:
        from relnotes.features.curation.dismissals import still_open

        items = still_open(drafted.release, curation.layers)
    return drafted._replace(release=replace(drafted.release, review=by_urgency(items)))


def _with_headlines(project: Project, drafted: Draft, curation: Curation) -> Draft:
    if not curation.layers:
        return drafted
    from relnotes.features.curation.headlines import curated_headlines

    headlines, warnings = curated_headlines(drafted, curation.layers)
    project.warn_all(warnings)
    return drafted._replace(release=replace(drafted.release, headlines=headlines))


def arrange(project: Project, drafted: Draft, curation: Curation, *, drafts: bool = True) -> "Arrangement":
    from relnotes.features.curation import bullets, stale

    arranged = bullets.arrange(drafted, curation.layers, drafter_for(project, drafted) if drafts else None)
    project.warn_all(arranged.warnings)
    if arranged.taken_out and not curation.layers[0].inherited_from:
        project.warn_all(stale.unused_rewordings(drafted.release, curation.layers[0], arranged.taken_out))
    return arranged


def drafter_for(project: Project, drafted: Draft) -> "Drafter":
    from relnotes.features.curation.revision import Drafter

    return Drafter(
        bullets=lambda changes: draft_highlights(project, drafted, changes),
        group=lambda changes, area: draft_group(project, drafted, changes, area),
    )


def _corrects_a_match(project: Project, drafted: Draft, corrections: Corrections, name: str) -> bool:
    """A corrected match leaves no trace of the old one, so only matching again tells it from a mistyped name."""
    others = {other: originals for other, originals in corrections.originals.items() if other != name}
    baseline, head = drafted.range.baseline, drafted.range.head
    without = changes_between(project, baseline, head, corrections._replace(originals=others))
    return [(e.id, e.status) for e in without] != [(e.id, e.status) for e in drafted.traces]


def _summary(project: Project, drafted: Draft, curation: Curation) -> str | None:
    from relnotes.features.curation.summary import curated_summary

    summary, warnings = curated_summary(drafted.release, curation.layers)
    project.warn_all(() if drafted.paths else warnings)
    return summary


def _with_text(
    drafted: Draft,
    summary: str,
    highlights: tuple[Highlight, ...],
    taken_out: frozenset[str],
    rearranged: frozenset[str] = frozenset(),
) -> Draft:
    pairs = zip(drafted.release.changes, drafted.traces, strict=True)
    noted = (change.id for change, trace in pairs if change.notes or trace.note)
    kept = rearranged.union(drafted.reworded, drafted.moved, noted)
    highlights = tuple(h if kept.isdisjoint(h.ids) else replace(h, essential=True) for h in highlights)
    changes = tuple(
        replace(change, taken_out=True) if change.id in taken_out else change
        for change in drafted.release.changes
    )
    return drafted._replace(
        release=replace(drafted.release, summary=summary, highlights=highlights, changes=changes)
    )
