"""Rulings on changes and pins, the summary, and the range."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from relnotes.changes.ranges import resolve_ref
from relnotes.editor import requests
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.requests import require_unchanged
from relnotes.editor.view import View
from relnotes.errors import InputError
from relnotes.features.curation.file_text import written_name
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.features.curation.schema import ChangeRuling, PinRuling
from relnotes.features.pins.records import Pin
from relnotes.formats.yaml import KeyPath
from relnotes.model.document import Change


def edit_summary(view: View, file: FileEditor, edit: requests.Summary) -> None:
    require_unchanged("the summary", view.release.summary, edit.was, edit.text or edit.was)
    if edit.text != view.release.summary:
        file.update({("summary",): edit.text, ("summary_wording",): None})


def edit_range(view: View, file: FileEditor, edit: requests.Range) -> None:
    now = stated_range(view)
    for key, ref in edit.values.items():
        require_unchanged("the range", now[key], edit.was.get(key, now[key]), ref)
        if ref:
            resolve_ref(view.project, ref)
    file.update({(key,): ref or None for key, ref in edit.values.items() if (ref or None) != now[key]})


def stated_range(view: View) -> dict[str, str | None]:
    return {"from": view.own.content.from_ref, "to": view.own.content.to_ref}


def edit_changes(view: View, file: FileEditor, edit: requests.Rule) -> None:
    category = edit.values.get("category")
    if category and all(category != each.name for each in view.release.categories):
        raise InputError(f"there is no category '{category}'")
    values, rulings = {str(key): value for key, value in edit.values.items()}, {}
    for name in edit.ids:
        change = view.change(name)
        for key, was in edit.was.get(name, {}).items():
            require_unchanged(spoken(name), getattr(change, key, None), was, values.get(key))
        rulings[change.id] = values
    rule(view, file, rulings)


def rule(view: View, file: FileEditor, rulings: Mapping[str, Mapping[str, Any]]) -> None:
    """By a change's id. A value that only takes back an earlier ruling removes that one."""
    facts = ChangeIndex(view.facts.release.changes)
    inherits = any(layer.inherited_from for layer in view.curation.layers)
    own = own_rulings(view)
    values: dict[KeyPath, Any] = {}
    for name, keys in rulings.items():
        written, ruling = own.get(name, (written_name(name), ChangeRuling()))
        for key, value in keys.items():
            old = getattr(ruling, key)
            if old == value or (key == "hide" and old and value is True):
                continue  # It stays as it was written, with any reason for hiding.
            takes_back = old is not None and value == _unruled(facts.named(name)[0], key) and not inherits
            stated = "none" if (key, value) == ("upgrade", "") else value
            values["changes", written, key] = None if takes_back else stated
    file.update(values)


def _unruled(change: Change, key: str) -> object:
    if key == "hide":
        return None if change.status == "noise" else False
    return (change.upgrade or "") if key == "upgrade" else getattr(change, key, None)


def own_rulings(view: View) -> dict[str, tuple[str | int, ChangeRuling]]:
    """By a change's id: the key under which the file rules on it alone, and that ruling."""
    written = (view.own.document.data or {}).get("changes") or {}
    found: dict[str, tuple[str | int, ChangeRuling]] = {}
    for key, (name, ruling) in zip(written, view.own.content.changes.items(), strict=True):
        if len(ids := {change.id for change in view.index.named(name)}) == 1:
            found[ids.pop()] = key, ruling
    return found


def edit_pin(view: View, file: FileEditor, edit: requests.Pin) -> None:
    name, ruling = pin_ruling(view, edit.name)
    values: dict[KeyPath, Any] = {}
    for key, value in edit.values.items():
        now = getattr(ruling, key)
        require_unchanged(edit.name, now, edit.was.get(key, now), value)
        if (value or None) != now:
            values["pins", name, key] = value or None
    file.update(values)


def pin_ruling(view: View, *names: str) -> tuple[str, PinRuling]:
    """Under the first of these names that the file has, as the file spells it."""
    written = {name.strip().casefold(): (name, ruling) for name, ruling in view.own.content.pins.items()}
    return next((written[n.casefold()] for n in names if n.casefold() in written), (names[0], PinRuling()))


def named_pins(view: View) -> Iterator[tuple[str, Pin]]:
    """Each pin as it was read, with the shortest name that tells it from the others."""
    pins = view.facts.release.pins
    details = [[*filter(None, (pin.scope, *pin.columns.values()))] for pin in pins]
    names = [
        [pin.name, *(f"{pin.name} ({d})" for d in found)] for pin, found in zip(pins, details, strict=True)
    ]
    uses = Counter(name for each in names for name in set(each))
    return ((min(each, key=lambda name: uses[name]), pin) for each, pin in zip(names, pins, strict=True))
