"""Dropping the drafted bullets of a section or of the whole page, and bringing them back."""

from relnotes.editor import requests
from relnotes.editor.file_bullets import FileBullets
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.view import View
from relnotes.errors import InputError
from relnotes.features.curation.wording import has_persons_area
from relnotes.render.headings import ON_TOP, heading_of


def edit_section(view: View, file: FileEditor, edit: requests.Section) -> None:
    if edit.op == "drop":
        _drop(view, file, edit.section)
    elif edit.section:
        _restore_section(view, file, edit.section)
    else:
        _restore_draft(view, file)


def _drop(view: View, file: FileEditor, section: str | None) -> None:
    """A person's words stay, as nothing could draft them again."""
    if section in ON_TOP:
        raise InputError(
            f"{section} cannot be dropped, as users must read it", hint="Unflag or hide its changes."
        )
    bullets = FileBullets(view, file)
    own = (entry for entry in view.entries.values() if entry.key in bullets.own)
    areas = {b.area for b in view.own.content.highlights or () if b.area and has_persons_area(b)}
    areas -= {change.scope for change in view.release.changes}
    drafted = (entry for entry in own if entry.wording == "drafted" and entry.area not in areas)
    gone = [entry for entry in drafted if not section or entry.section == section]
    if gone:
        bullets.replace(gone, [], None)
        bullets.write()
    if not section:
        file.update({("drafted_bullets",): "none"})
        return
    file.change_dropped(add=[section])
    # A change that was moved here would otherwise be drafted again under its own heading.
    changes = view.index.all_named(name for entry in gone for name in entry.ids)
    file.change_list("taken_out", add=[c.id for c in changes if heading_of(view.release, c) != section])


def _restore_section(view: View, file: FileEditor, section: str) -> None:
    file.change_dropped(remove=[section])
    # Where `curate` wrote the bullets out, only a change that it has not seen is drafted.
    cited = {name for entry in view.entries.values() if entry.kind != "headline" for name in entry.ids}
    back = {c.id for c in view.release.changes if heading_of(view.release, c) == section} - cited
    file.change_list("passed_over", remove=back)
    file.update({("seen", name): None for name in view.own.content.seen or () if name in back})


def _restore_draft(view: View, file: FileEditor) -> None:
    has_bullets = bool(view.own.content.highlights)
    # With `seen` and `passed_over`, the file would claim to hold every bullet.
    file.update(
        {("drafted_bullets",): "keep" if has_bullets else None, ("seen",): None, ("passed_over",): None}
    )
    if not has_bullets:
        file.update({("highlights",): None})
