"""A curation file's `highlights`, while an edit moves and replaces them.

The file gets only the bullets that a person touched. Each names the drafted bullet that it follows, under `after`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from relnotes.editor import requests
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.view import Entry, View
from relnotes.features.curation.apply import drafter_for
from relnotes.features.curation.bullets import own_bullets
from relnotes.features.curation.file_text import written_name
from relnotes.features.curation.overlay import is_overlay
from relnotes.features.curation.wording import mark, wording_of
from relnotes.formats.yaml import KeyPath
from relnotes.model.document import Change, Highlight
from relnotes.render.headings import own_bullet
from relnotes.render.outline import is_announced


def drafted_bullet(view: View, changes: Sequence[Change], section: str | None, area: str | None) -> Highlight:
    drafted = (
        drafter_for(view.project, view.drafted).group(changes, area)
        if changes[1:]
        else own_bullet(view.release, changes[0])
    )
    ids = tuple(change.id for change in changes)
    return replace(drafted, section=section or drafted.section, area=area or drafted.area, ids=ids)


@dataclass(eq=False)
class _Item:
    """A bullet of the file as it will be."""

    place: int | None = None
    """In the file as it is."""
    bullet: Highlight | None = None
    """What it prints as. None for one that prints nothing today."""
    key: str | None = None
    is_changed: bool = False
    after: tuple[str, ...] | None = None


class FileBullets:
    """The file's `highlights`, each tied to the entry that it prints as."""

    def __init__(self, view: View, file: FileEditor) -> None:
        self._view, self._file, self._content = view, file, view.own.content
        content = self._content
        self._is_first = content.highlights is None and content.seen is None and not content.drafted_bullets
        self._is_overlay = self._is_first or is_overlay(content)
        self._items = list(self._read())
        self.own = {item.key for item in self._items}
        """The keys of the entries that the file itself holds."""

    def _read(self) -> Iterator[_Item]:
        view = self._view
        if not self._content.highlights:
            return
        waiting: dict[object, list[str]] = {}
        for entry in view.entries.values():
            if entry.kind == "highlight":
                waiting.setdefault((entry.text, entry.ids[:1]), []).append(entry.key)
        drafter = drafter_for(view.project, view.drafted)
        for place, printed in enumerate(own_bullets(view.drafted, view.curation.layers, drafter)):
            for bullet in printed:
                keys = waiting.get((bullet.text, bullet.ids[:1]))
                yield _Item(place, bullet, keys.pop(0) if keys else None)
            if not printed:
                yield _Item(place)

    def replace(self, old: Sequence[Entry], new: Sequence[Highlight], before: str | None) -> None:
        keys = {entry.key for entry in old}
        going = [item for item in self._items if item.key in keys]
        # New bullets take the old ones' lines, and so keep their comments: in a move, each its own.
        free = {item.place for item in going}
        place_of = {item.key: item.place for item in going}
        places = iter(place_of.get(e.key) for e in old if e.key in place_of or len(new) == len(old))
        added: list[_Item] = []
        for bullet in new:
            place = next(places, None)
            is_taken = any(item.place == place for item in added)
            added.append(_Item(None if is_taken else place, bullet, is_changed=True))
        for item in self._items:
            if item.place in free and item not in going:
                item.place, item.is_changed = None, True
        if new:
            self._insert(added, old, before)
        self._items = [item for item in self._items if item not in going]
        self._take_from_others({name for bullet in new for name in bullet.ids}, added)

    def _insert(self, added: list[_Item], old: Sequence[Entry], before: str | None) -> None:
        section = added[0].bullet.section if added[0].bullet else ""
        row = [e for e in self._view.entries.values() if e.section == section and e.is_bullet]
        if before not in (None, requests.END):
            self._view.entries_named([before or ""])
        replaced = old[0] if before is None and old and old[0] in row else None
        limit = replaced.key if replaced else before
        cut = next((at for at, entry in enumerate(row) if entry.key == limit), len(row))
        above = [entry for entry in row[:cut] if entry not in old and entry.key not in self.own]
        # `after` can name only a bullet of the draft that the file is laid over. Any other would print below the
        # file's own, so it is copied into the file to stay above them.
        anchors = [e for e in above if self._is_overlay and e.kind == "highlight" and e.ids]
        copies = [entry for entry in above if entry not in anchors]
        added[:0] = [_Item(None, _as_highlight(entry), is_changed=True) for entry in copies]
        is_alone = self._content.drafted_bullets == "none" and all(entry.key in self.own for entry in row)
        for item in added if self._is_overlay and not is_alone else ():
            if replaced and not copies and item.bullet and item.bullet.ids[:1] == replaced.ids[:1] != ():
                item.after = self._written_after(replaced)
            else:
                item.after = anchors[-1].ids[:1] if anchors else ()
        at = self._place_between(row[:cut], row[cut:])
        self._items[at:at] = added

    def _written_after(self, entry: Entry) -> tuple[str, ...] | None:
        place = next((item.place for item in self._items if item.key == entry.key), None)
        return None if place is None else (self._content.highlights or ())[place].after

    def _place_between(self, above: Sequence[Entry], below: Sequence[Entry]) -> int:
        """Among the file's items: before the first of `below`, else after the last of `above`, else last."""
        places = {item.key: at for at, item in enumerate(self._items)}
        earlier, later = ([places[e.key] for e in side if e.key in places] for side in (above, below))
        return min(later) if later else max(earlier) + 1 if earlier else len(self._items)

    def _take_from_others(self, cited: set[str], added: Sequence[_Item]) -> None:
        """A drafted bullet gives a change up. A person's keeps it, as its words may speak of it."""
        for item in list(self._items):
            bullet = item.bullet
            if item in added or not bullet or bullet.wording == "person" or cited.isdisjoint(bullet.ids):
                continue
            if rest := self._view.index.all_named(name for name in bullet.ids if name not in cited):
                item.bullet = drafted_bullet(
                    self._view, rest, bullet.section, bullet.area if rest[1:] else None
                )
                item.is_changed = True
            else:
                self._items.remove(item)
            for other in self._items:
                if other is not item and other.place == item.place is not None:
                    other.place, other.is_changed = None, True

    def write(self) -> None:
        values: dict[KeyPath, Any] = {}
        plan: list[Any] = []
        for item in self._items:
            if item.place is None:
                plan.append({key: value for key, value in _keys(item).items() if value is not None})
            elif item.place not in plan:
                plan.append(item.place)
                if item.is_changed:
                    values |= self._differences(item.place, item)
        if self._is_first and plan:
            values["drafted_bullets",] = "keep"
        self._file.update(values)
        self._file.arrange("highlights", plan)
        if not plan and self._content.drafted_bullets == "keep":
            self._file.update({("drafted_bullets",): None})
        elif not plan and not self._is_overlay and self._content.seen is None:
            self._file.update({("highlights",): ()})

    def _differences(self, place: int, item: _Item) -> dict[KeyPath, Any]:
        """A line that says the same stays as its author wrote it."""
        written, keys = (self._content.highlights or ())[place], _keys(item)
        assert item.bullet
        named = {name: self._view.index.named(name) for name in written.numbers}
        # A change that is hidden today keeps its place in the bullet.
        unseen = [n for n, found in named.items() if found and found[0].status == "hidden"]
        release = self._view.release
        printed = {n: [c.id for c in found if is_announced(release, c)] for n, found in named.items()}
        # A number that is no longer announced draws a warning to check the text, until that is rewritten.
        is_checked = item.bullet.text != written.text and not all(printed[n] or n in unseen for n in named)
        if tuple(chain(*printed.values())) == item.bullet.ids and not is_checked:
            del keys["numbers"]
        else:
            keys["numbers"] = tuple(map(written_name, (*item.bullet.ids, *unseen))) or None
        if item.after == written.after:
            del keys["after"]
        if item.bullet.wording == wording_of(written.text, written.wording) == "person":
            del keys["wording"]
        return {
            ("highlights", place, key): value
            for key, value in keys.items()
            if key in ("numbers", "after") or value != getattr(written, key)
        }


def _as_highlight(entry: Entry) -> Highlight:
    return Highlight(
        section=entry.section, text=entry.text, area=entry.area, ids=entry.ids, wording=entry.wording
    )


def _keys(item: _Item) -> dict[str, Any]:
    bullet = item.bullet
    assert bullet
    is_persons = bullet.wording == "person"
    return {
        "section": bullet.section,
        "area": bullet.area,
        "text": bullet.text,
        "numbers": tuple(map(written_name, bullet.ids)) or None,
        "after": None if item.after is None else written_name(item.after[0]) if item.after else "none",
        # The mark vouches for the words alone, as the place is a person's choice.
        "wording": None if is_persons else mark(bullet.wording, bullet.text, "", None, len(bullet.ids)),
    }
