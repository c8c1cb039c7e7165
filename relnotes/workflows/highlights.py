"""The drafted highlights of a release."""

from collections.abc import Sequence

from relnotes.model.document import Change
from relnotes.model.draft import Draft
from relnotes.model.highlights import Highlight, citing
from relnotes.model.history import Entry
from relnotes.render.headings import by_section, heading_of, shape_of, top_heading
from relnotes.workflows.project import Project


def draft_highlights(project: Project, drafted: Draft) -> tuple[Highlight, ...]:
    """Bullets for the listed changes as they now stand, in the order of their sections."""
    release, rules = drafted.release, project.categories
    listed = [
        pair for pair in zip(release.changes, drafted.entries, strict=True) if pair[0].status == "listed"
    ]
    # A patch has no full list to fall back on, so there too each change keeps its own line.
    if len(listed) <= rules.highlights.small_release or shape_of(release) == "patch":
        bullets = [_own_bullet(drafted, change) for change in _forced_first(project, listed)]
    else:
        bullets = [_own_bullet(drafted, change) for change, _ in listed if top_heading(change)]
        bullets += _themed(project, drafted, [pair for pair in listed if not top_heading(pair[0])])
    return tuple(by_section(release, bullets))


def _own_bullet(drafted: Draft, change: Change) -> Highlight:
    return citing(
        [change], section=heading_of(drafted.release, change), text=change.summary, area=change.scope
    )


def _forced_first(project: Project, listed: Sequence[tuple[Change, Entry]]) -> list[Change]:
    ranked = sorted(listed, key=lambda pair: not _is_labelled_highlight(project, *pair))
    return [change for change, _ in ranked]


def _is_labelled_highlight(project: Project, change: Change, entry: Entry) -> bool:
    return bool(change.labels) and project.classifier.traits(entry, change.category).forced


def _themed(project: Project, drafted: Draft, listed: Sequence[tuple[Change, Entry]]) -> list[Highlight]:
    from relnotes.highlights.candidates import Candidate
    from relnotes.highlights.drafting import draft_bullets

    candidates = []
    for change, entry in listed:
        traits = project.classifier.traits(entry, change.category)
        candidates.append(
            Candidate(
                change=change,
                section=heading_of(drafted.release, change),
                paths=entry.paths,
                body=entry.body,
                themes=traits.themes,
                forced=traits.forced,
                minor=traits.minor,
                has_note=bool(entry.note),
            )
        )
    return draft_bullets(candidates)
