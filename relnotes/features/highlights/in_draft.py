"""The drafted highlights of a release."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from relnotes.model.document import Change, Headline, Highlight
from relnotes.model.draft import Draft
from relnotes.model.history import Trace
from relnotes.project.project import Project
from relnotes.render.headings import by_section, heading_of, is_large, own_bullet, shape_of, top_heading

if TYPE_CHECKING:
    from relnotes.features.highlights.ranking import RankedChange

# The editor asks again after every edit, and most edits leave the changes as they were.
_latest: WeakKeyDictionary[Project, tuple[object, tuple[Highlight, ...]]] = WeakKeyDictionary()


def draft_highlights(
    project: Project, drafted: Draft, among: Sequence[Change] | None = None
) -> tuple[Highlight, ...]:
    """Bullets for the listed changes as they now stand, or for those `among` them, in their sections' order."""
    release = drafted.release
    listed = [
        (change, trace)
        for change, trace in _pairs(drafted, among)
        if change.status == "listed" and not change.lacks_note
    ]
    asked = listed, is_large(release), release.kind
    if (latest := _latest.get(project)) is None or latest[0] != asked:
        highlights = project.results.of(
            "highlights",
            lambda: (
                project.results.name_of(drafted.traces),
                [(change.id, change.commits) for change, _ in listed],
                release,
                project.categories,
                project.settings,
            ),
            lambda: _highlights(project, drafted, list(listed)),
            size=len(listed),
        )
        latest = _latest[project] = asked, highlights
    return latest[1]


def _highlights(
    project: Project, drafted: Draft, listed: list[tuple[Change, Trace]]
) -> tuple[Highlight, ...]:
    release = drafted.release
    if not is_large(release):
        listed.sort(key=lambda pair: not _is_labelled_highlight(project, *pair))
        return tuple(by_section(release, [own_bullet(release, change) for change, _ in listed]))
    from relnotes.features.highlights.drafting import draft_bullets

    rules = project.categories.highlights
    whole, rest = [], []
    for change, trace in listed:
        is_forced = project.classifier.traits(trace, change.category).forced
        if is_forced or top_heading(change) or change.notes or trace.note:
            whole.append((not is_forced, change))
        elif change.category not in rules.omit:
            rest.append((change, trace))
    bullets = [own_bullet(release, change) for _, change in sorted(whole, key=lambda pair: pair[0])]
    # Whoever takes a patch looks for one fix, which is easier to find on a line of its own.
    is_patch = shape_of(release) == "patch"
    bullets += draft_bullets(
        _ranking(project, drafted, rest),
        release.project,
        words=rules.words,
        spare=rules.spare,
        most_bullets=None if is_patch else rules.most_bullets,
        most_cited=1 if is_patch else rules.most_cited,
    )
    return tuple(by_section(release, bullets))


def draft_group(project: Project, drafted: Draft, among: Sequence[Change], area: str | None) -> Highlight:
    """One bullet, led by `area`, for these changes."""
    from relnotes.features.highlights.drafting import draft_bullet

    return draft_bullet(_ranking(project, drafted, _pairs(drafted, among)), area)


def largest_themes(project: Project, drafted: Draft) -> list[Headline]:
    """The subjects that most of the new work is about, as a start for an editor's headlines."""
    from relnotes.features.highlights.themes import find_themes

    if not is_large(drafted.release):
        return []
    rules = project.categories.highlights
    pairs = [
        (change, trace)
        for change, trace in _pairs(drafted, None)
        if change.status == "listed" and change.category not in (*rules.omit, *rules.spare)
    ]
    return find_themes(_ranking(project, drafted, pairs), drafted.release.project)


def _pairs(drafted: Draft, among: Sequence[Change] | None) -> list[tuple[Change, Trace]]:
    pairs = zip(drafted.release.changes, drafted.traces, strict=True)
    wanted = set(map(id, drafted.release.changes if among is None else among))
    return [pair for pair in pairs if id(pair[0]) in wanted]


def _is_labelled_highlight(project: Project, change: Change, trace: Trace) -> bool:
    return bool(change.labels) and project.classifier.traits(trace, change.category).forced


def _ranking(project: Project, drafted: Draft, pairs: Iterable[tuple[Change, Trace]]) -> "list[RankedChange]":
    from relnotes.features.highlights.ranking import RankedChange

    ranking = []
    for change, trace in pairs:
        traits = project.classifier.traits(trace, change.category)
        ranking.append(
            RankedChange(
                change=change,
                section=heading_of(drafted.release, change),
                paths=trace.paths,
                body=trace.body,
                themes=traits.themes,
                minor=traits.minor,
                opens_with_verb=project.classifier.is_verb(change.summary.partition(" ")[0]),
            )
        )
    return ranking
