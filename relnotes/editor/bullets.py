"""Edits to bullets: some give way to others."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from relnotes.editor import requests
from relnotes.editor.file_bullets import FileBullets, drafted_bullet
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.rulings import own_rulings
from relnotes.editor.view import Entry, View
from relnotes.errors import InputError
from relnotes.features.curation.names import spoken
from relnotes.features.curation.revision import default_section
from relnotes.model.document import Highlight, Wording
from relnotes.render.headings import ON_TOP, top_heading


def edit_bullets(view: View, file: FileEditor, edit: requests.Bullets, offered: Collection[str]) -> None:
    """`offered` are the texts that the model gave."""
    old = view.entries_named(edit.old)
    if not all(entry.is_bullet for entry in old):
        raise InputError("that line is not a bullet of its own", hint="Open its change to edit or hide it.")
    new = [_wanted(view, wanted, old, edit.section, offered) for wanted in edit.new]
    cited = {name for bullet in new for name in bullet.ids}
    others = {n for e in view.entries.values() if e.kind == "highlight" and e not in old for n in e.ids}
    left = [name for entry in old for name in entry.ids if name not in cited | others]
    _require_flagged_on_top(view, new, left)
    _require_unworded(view, new, old)

    bullets = FileBullets(view, file)
    bullets.replace(old, new, edit.before)
    bullets.write()
    _drop_rewordings(view, file, old, new)
    file.change_list("taken_out", add=left, remove=cited)
    # An inherited bullet that cites nothing has only its text to be named by.
    gone = _inherited_remarks(view) - {bullet.text for bullet in new if not bullet.ids}
    file.change_dropped(add=[" ".join(e.text.split()) for e in old if not e.ids and e.text in gone])


def _drop_rewordings(view: View, file: FileEditor, old: Sequence[Entry], new: Sequence[Highlight]) -> None:
    """A ruling's words go once a person has typed over them, as they would never print again."""
    typed = {name for bullet in new if bullet.wording == "person" for name in bullet.ids}
    gone = {entry.text for entry in old} - {bullet.text for bullet in new}
    rulings = (found for name, found in own_rulings(view).items() if name in typed)
    file.update({("changes", key, "summary"): None for key, ruling in rulings if ruling.summary in gone})


def _inherited_remarks(view: View) -> set[str]:
    """Once `curate` has copied them into the release's own file, they are inherited no more."""
    layers = view.curation.layers if view.own.content.seen is None else ()
    bullets = (
        bullet for layer in layers if layer.inherited_from for bullet in layer.content.highlights or ()
    )
    return {bullet.text for bullet in bullets if not bullet.numbers}


def _wanted(
    view: View, wanted: requests.Wanted, old: Sequence[Entry], section: str | None, offered: Collection[str]
) -> Highlight:
    changes = view.citable(wanted.ids)
    ids, area = tuple(change.id for change in changes), " ".join((wanted.area or "").split()) or None
    section = " ".join((section or "").split()) or (old[0].section if old else None)
    if wanted.text:
        kept = (entry.wording for entry in old if entry.text.strip() == wanted.text)
        wording: Wording = next(kept, "machine" if wanted.text in offered else "person")
        section = section or default_section(view.release, changes)
        return Highlight(
            section=section, text=wanted.text, area=area, ids=ids, wording=wording if ids else "person"
        )
    if not changes:
        raise InputError("a bullet needs words, or a change to draft them from")
    drafted = drafted_bullet(view, changes, section, area)
    # As a drafted group, it would give each reworded change a bullet of its own again.
    holds_rewording = ids[1:] and not view.drafted.reworded.isdisjoint(ids)
    return replace(drafted, wording="person") if holds_rewording else drafted


def _require_flagged_on_top(view: View, new: Sequence[Highlight], left: Sequence[str]) -> None:
    """The notes would put it back there, and the edit would seem to be lost."""
    demoted = [
        bullet.ids
        for bullet in new
        if bullet.section not in ON_TOP and all(map(top_heading, view.index.all_named(bullet.ids)))
    ]
    for change in view.index.all_named([*left, *(name for ids in demoted for name in ids)]):
        if heading := top_heading(change):
            raise InputError(
                f"{spoken(change.id)} is flagged, so it stays under {heading}",
                hint="Open the change, and unflag or hide it.",
            )


def _require_unworded(view: View, new: Sequence[Highlight], old: Sequence[Entry]) -> None:
    """A drafted bullet cannot share a change with a person's: one of the two would silently give way."""
    worded = {name for h in view.release.highlights if h.wording == "person" for name in h.ids}
    worded.difference_update(*(entry.ids for entry in old))
    for name in (name for bullet in new if bullet.wording != "person" for name in bullet.ids):
        if name in worded:
            raise InputError(
                f"{spoken(name)} is in a bullet that a person wrote",
                hint="Take it out of that one first, or merge the two.",
            )
