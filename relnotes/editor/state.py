"""All that the page shows of a release. static/js/types.d.ts describes it."""

from collections.abc import Iterator
from typing import Any

from relnotes.editor.changes import ruled_rows
from relnotes.editor.issues import issue_rows
from relnotes.editor.preview import blocks
from relnotes.editor.review import key_of, proposal
from relnotes.editor.rulings import named_pins, pin_ruling, stated_range
from relnotes.editor.view import View
from relnotes.features.curation.overlay import dropped_in
from relnotes.features.curation.summary import curated_summary
from relnotes.features.curation.wording import wording_of
from relnotes.formats.json import plain
from relnotes.formats.seal import sealed
from relnotes.outputs.publish.page import MAX_RELEASE_CHARS
from relnotes.render.headings import FLAG_HEADINGS, HEADLINES
from relnotes.render.length import words_before_folds
from relnotes.render.shortening import size


def page_state(view: View) -> dict[str, Any]:
    release, content, files = view.release, view.own.content, view.project.files
    sections = (entry.section for entry in view.entries.values() if entry.is_bullet)
    usual = (*FLAG_HEADINGS.values(), *(category.title for category in release.categories))
    return {
        "project": release.project,
        "version": release.version,
        "previous": release.previous,
        "head": view.drafted.range.head.name,
        "range": stated_range(view),
        "file": files.describe(view.file),
        "readOnly": files.folder is None,
        "categories": plain(release.categories),
        "sections": [title for title in dict.fromkeys((*usual, *sections)) if title != HEADLINES],
        "summary": {"text": release.summary, "wording": _summary_wording(view)},
        "entries": plain(list(view.entries.values())),
        "blocks": blocks(view),
        "ruled": ruled_rows(view),
        "review": [
            plain(item) | {"key": key_of(item), "accept": proposal(view, item).label}
            for item in release.review
        ],
        "pins": list(_pin_rows(view)),
        "issues": list(issue_rows(view)),
        "dropped": dropped_in(view.curation.layers),
        "blank": content.drafted_bullets == "none",
        "warnings": plain(release.warnings),
        "words": words_before_folds(view.notes),
        "room": MAX_RELEASE_CHARS - size(sealed("")) - size(_body(view.notes)),
        "limit": MAX_RELEASE_CHARS,
    }


def _body(notes: str) -> str:
    """The title becomes the release's name."""
    return notes.partition("\n")[2].lstrip("\n") if notes.startswith("# ") else notes


def _summary_wording(view: View) -> str:
    if not view.curation.layers or curated_summary(view.release, view.curation.layers)[0] is None:
        return "drafted"
    return wording_of(view.release.summary, view.own.content.summary_wording)


def _pin_rows(view: View) -> Iterator[dict[str, Any]]:
    for name, pin in named_pins(view):
        name, ruling = pin_ruling(view, name, pin.name)
        yield {
            "key": name,
            "name": pin.name,
            "scope": ", ".join(filter(None, (pin.scope, *pin.columns.values()))),
            "old": pin.old,
            "new": pin.new,
            "note": pin.note,
            "folded": pin.folded,
            "places": list(map(str, pin.locations)),
            "ruling": vars(ruling),
        }
