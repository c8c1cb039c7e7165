"""A release's changes, as the page lists and opens them."""

from collections.abc import Iterator
from typing import Any

from relnotes.editor.preview import as_html
from relnotes.editor.view import View
from relnotes.features.curation.prose import own_words
from relnotes.features.highlights.ranking import RankedChange
from relnotes.formats.json import plain
from relnotes.model.document import FLAGS, Change
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA, Trace
from relnotes.render.headings import heading_of, top_heading
from relnotes.render.html import markdown_to_html

_RULED = ("summary", "category", "status", "reason", "upgrade", *FLAGS)
_CATEGORY_WEIGHTS = {"feature": 2, "perf": 2, "other": -2, "deps": -5, "docs": -5, "infra": -5}


def change_rows(facts: Draft) -> Iterator[dict[str, Any]]:
    """Sent once, with all that a search reads, so that typing waits for no server."""
    for at, (change, trace) in enumerate(zip(facts.release.changes, facts.traces, strict=True)):
        yield {
            "at": at,
            "id": change.id,
            "number": change.number,
            "title": change.title,
            "authors": [author.name for author in change.authors],
            "logins": [author.login for author in change.authors if author.login],
            "labels": change.labels,
            "paths": trace.paths,
            "body": "\n".join((trace.body, *(note.text for note in change.notes))),
            "affectsUsers": bool(change.affects_users),
            "weight": _weight(change, trace),
            **_ruled(facts, change),
        }


def _weight(change: Change, trace: Trace) -> float:
    """How likely it is to matter to users, for reading a long list from its best end."""
    if change.status != "listed":
        return -100
    importance = RankedChange(change=change, section="", paths=trace.paths).importance
    return importance + (100 if top_heading(change) else _CATEGORY_WEIGHTS.get(change.category, 0))


def ruled_rows(view: View) -> dict[int, dict[str, Any]]:
    """What the files change of those rows."""
    pairs = enumerate(zip(view.facts.release.changes, view.release.changes, strict=True))
    return {
        at: _ruled(view.drafted, change)
        for at, (fact, change) in pairs
        if change is not fact and any(getattr(change, key) != getattr(fact, key) for key in _RULED)
    }


def _ruled(drafted: Draft, change: Change) -> dict[str, Any]:
    return {key: getattr(change, key) for key in _RULED} | {"section": heading_of(drafted.release, change)}


def change_detail(facts: Draft, at: int, url: str | None) -> dict[str, Any]:
    change, trace = facts.release.changes[at], facts.traces[at]
    api = [each for each in facts.release.api_changes if change.id in each.ids]
    return {
        "url": url,
        "description": markdown_to_html(own_words(trace.body)),
        "answer": as_html(change.affects_users) if change.affects_users else None,
        "notes": [{"html": as_html(note.text), "source": note.file or note.source} for note in change.notes],
        "api": [plain(each) | {"label": each.label} for each in api],
        "chain": list(_chain(facts, change, trace)),
        "commits": [{"sha": commit.sha[:SHORT_SHA], "subject": commit.subject} for commit in trace.commits],
    }


def _chain(facts: Draft, change: Change, trace: Trace) -> Iterator[str]:
    """Its backports and reverts, in sentences."""
    here = trace.landing.name
    if trace.original or trace.source:
        origin = f"#{trace.original}" if trace.original else trace.source and trace.source.name
        batch = ", in a batch" if trace.in_batch else ""
        yield f"{origin} was backported as {here}{batch}." + (
            f" Shown by: {trace.match}." if trace.match else ""
        )
    yield from (f"It landed again as {landing.name}." for landing in trace.repeats)
    if trace.restores:
        yield f"It lands {trace.restores.landing.name} again: that was {trace.restores.reason}."
    if change.status == "reverted":
        yield f"{here}: {change.reason}."
    for other in facts.traces:
        if other.restores and other.restores.landing.sha == trace.landing.sha:
            yield f"{other.landing.name} lands it again."
    if trace.doubt:
        yield f"In doubt: {trace.doubt}."
