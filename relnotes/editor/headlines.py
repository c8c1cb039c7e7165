"""Edits to the headlines."""

from typing import Any

from relnotes.editor import requests
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.view import View
from relnotes.errors import InputError
from relnotes.features.curation.file_text import written_name
from relnotes.formats.yaml import KeyPath


def edit_headlines(view: View, file: FileEditor, edit: requests.Bullets) -> None:
    old = view.entries_named(edit.old)
    shown = [entry for entry in view.entries.values() if entry.kind == "headline"]
    if any(entry not in shown for entry in old):
        raise InputError("that is a bullet, not a headline")
    written = file.as_written("headlines")
    if not isinstance(written, list) and (shown or written):
        # They are inherited, or one alone was written as the key's value.
        file.update({("headlines",): [_item(entry.text, list(entry.ids)) for entry in shown]})
    texts: list[str | None] = [headline.text for headline in file.layer.content.headlines or ()]
    places = {}
    for entry in shown:
        places[entry.key] = texts.index(entry.text)
        texts[places[entry.key]] = None

    new: list[Any] = []
    for wanted in edit.new:
        changes = view.citable(wanted.ids)
        if not wanted.text:
            raise InputError("a headline needs words")
        new.append(_item(wanted.text, [change.id for change in changes]))
    going = [places[entry.key] for entry in old]
    # New headlines take the old ones' lines, and so keep their comments.
    for at, place in enumerate(going[: len(new)]):
        _rewrite(file, place, new[at], same_changes=tuple(edit.new[at].ids) == old[at].ids)
        new[at] = place
    limit = places.get(edit.before, len(texts)) if edit.before else next(iter(going), len(texts))
    kept = [place for place in range(len(texts)) if place not in going]
    plan = [*(place for place in kept if place < limit), *new, *(place for place in kept if place >= limit)]
    file.arrange("headlines", plan)
    if not plan and any(layer.inherited_from and layer.content.headlines for layer in view.curation.layers):
        file.update({("headlines",): ()})


def _item(text: str, ids: list[str]) -> dict[str, Any]:
    return {"text": text, "numbers": tuple(map(written_name, ids))} if ids else {"text": text}


def _rewrite(file: FileEditor, place: int, item: dict[str, Any], *, same_changes: bool) -> None:
    written = file.as_written("headlines")[place]
    values: dict[KeyPath, Any] = {}
    if not isinstance(written, dict):
        if "numbers" in item or item["text"] != written:
            values["headlines", place] = item if "numbers" in item else item["text"]
    else:
        if item["text"] != written["text"].strip():
            values["headlines", place, "text"] = item["text"]
        if not same_changes:
            values["headlines", place, "numbers"] = item.get("numbers")
    file.update(values)
