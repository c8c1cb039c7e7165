"""A previewed change's entries: the lines that it gets, and advice where it needs some."""

from collections.abc import Sequence
from dataclasses import replace

from relnotes.classify.categories import OTHER
from relnotes.features.author_notes.in_draft import may_need_a_note
from relnotes.features.author_notes.records import AuthorNote
from relnotes.model.document import Change
from relnotes.model.draft import Draft
from relnotes.model.history import Landing, Trace
from relnotes.outputs.init.title_styles import title_style
from relnotes.outputs.preview.advice import (
    how_to_announce,
    how_to_classify,
    how_to_write_a_note,
    suggested_titles,
)
from relnotes.outputs.preview.lines import printed_lines
from relnotes.outputs.preview.proposal import UNNUMBERED
from relnotes.outputs.preview.records import PreviewEntry
from relnotes.project.project import PathLike, Project
from relnotes.release.rendering import renderer
from relnotes.release.trusted_files import template_folder
from relnotes.render.headings import heading_of, top_heading
from relnotes.render.outline import is_announced
from relnotes.render.page import WHATS_CHANGED


def preview_entries(
    project: Project, drafted: Draft, landing: Landing, template: PathLike | None
) -> tuple[PreviewEntry, ...]:
    # A table that cites the change is no line of its own.
    release = replace(drafted.release, pins=(), performance=())
    render = renderer(project.files, template=template, folder=template_folder(project))

    def previewed(trace: Trace, change: Change) -> PreviewEntry:
        lines = printed_lines(release, change, render)
        found = PreviewEntry(
            change=_without_stand_in(change),
            section=heading_of(release, change) if is_announced(release, change) else None,
            lines=tuple(replace(line, text=_unnumbered(line.text)) for line in lines),
            needs_note=may_need_a_note(change),
        )
        if found.section and change.lacks_note and WHATS_CHANGED in (line.heading for line in lines):
            found = replace(found, section=WHATS_CHANGED)
        if change.lacks_note and found.needs_note:
            found = replace(found, advice=how_to_write_a_note(found.change))
        if found.section is None:
            return replace(found, advice=_unnumbered(how_to_announce(change, trace, project.categories)))
        if change.category != OTHER or top_heading(change) or any(note.category for note in change.notes):
            return found
        bracketed = title_style([each.title for each in drafted.traces]) == "bracketed"
        titles = suggested_titles(trace, project.classifier, project.categories, bracketed=bracketed)
        advice = found.advice or how_to_classify(project.categories)
        found = replace(found, section=heading_of(release, change))
        return replace(found, unclassified=True, advice=advice, suggested_titles=tuple(titles))

    pairs = zip(drafted.traces, release.changes, strict=True)
    return tuple(
        previewed(trace, change) for trace, change in pairs if landing in (trace.landing, *trace.repeats)
    )


def other_notes(drafted: Draft, landing: Landing, entries: Sequence[PreviewEntry]) -> tuple[AuthorNote, ...]:
    release, own = drafted.release, {note for entry in entries for note in entry.change.notes}
    notes = (*(note for change in release.changes for note in change.notes), *release.orphan_notes)
    touched = (note for note in notes if note.source == "fragment" and note.file in landing.paths)
    return tuple(dict.fromkeys(note for note in touched if note not in own))


def _without_stand_in(change: Change) -> Change:
    return replace(
        change,
        id=_unnumbered(change.id),
        number=None if change.number == UNNUMBERED else change.number,
        commits=tuple(sha for sha in change.commits if sha.strip("0")),
        reason=_unnumbered(change.reason),
        repeats=tuple(number for number in change.repeats if number != UNNUMBERED),
    )


def _unnumbered(text: str) -> str:
    return text.replace(str(UNNUMBERED), "N")
