"""The text of a curation file, while an edit is spliced into it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from relnotes.editor.view import View
from relnotes.features.curation.apply import apply_rulings
from relnotes.features.curation.dismissals import still_open
from relnotes.features.curation.file_text import written_name
from relnotes.features.curation.files import read_layer
from relnotes.features.curation.layers import Layer
from relnotes.features.curation.overlay import dropped_in
from relnotes.features.curation.suggestions import has_review_comments, without_review_comments
from relnotes.formats.text import decode_file, unix_lines
from relnotes.formats.yaml import KeyPath
from relnotes.formats.yaml_edit import append_items
from relnotes.formats.yaml_prune import arrange_items, update_keys

_TITLE_COMMENT = re.compile(r"# #?(?P<name>[0-9a-f]+) (?P<title>.*)")


class FileEditor:
    def __init__(self, view: View) -> None:
        self._view, self._file = view, view.own.document.file
        self._saved = decode_file(view.saved or b"", self._file)
        self._text = self._saved.raw

    @property
    def layer(self) -> Layer:
        return read_layer(unix_lines(self._text), self._file)

    def as_written(self, key: str) -> Any:
        return (self.layer.document.data or {}).get(key)

    def update(self, values: Mapping[KeyPath, Any]) -> None:
        """None removes a key."""
        self._text = update_keys(self._text, values, file=self._file, is_ours=self._is_ours)

    def arrange(self, key: str, plan: Sequence[Any]) -> None:
        """An int in `plan` is an item's present place. With an empty plan the key goes too."""
        self._text = arrange_items(self._text, key, plan, file=self._file, is_ours=self._is_ours)
        if not plan:
            self.update({(key,): None})

    def change_list(self, key: str, *, add: Sequence[str] = (), remove: Collection[str] = ()) -> None:
        """For a list of names or titles, which a person may have written as one value."""
        old: Sequence[str] = getattr(self.layer.content, key) or ()
        kept = [place for place, item in enumerate(old) if item not in remove]
        new = [item for item in dict.fromkeys(add) if item not in old]
        if len(kept) == len(old) and not new:
            return
        written = self.as_written(key)
        if not isinstance(written, list) or len(written) != len(old):
            items = (*(old[place] for place in kept), *new)
            self.update({(key,): tuple(map(written_name, items)) or None})
            return
        if len(kept) < len(old):
            self.arrange(key, kept)
        if new:
            self._text = append_items(self._text, (key,), tuple(map(written_name, new)), file=self._file)

    def change_dropped(self, *, add: Sequence[str] = (), remove: Collection[str] = ()) -> None:
        """The file's own list replaces the one that it inherits, so it starts as a copy of that."""
        if not add and not remove:
            return
        inherited = dropped_in([layer for layer in self._view.curation.layers if layer.inherited_from])
        if inherited and self.layer.content.dropped is None:
            self.update({("dropped",): inherited})
        self.change_list("dropped", add=add, remove=remove)
        if inherited and self.layer.content.dropped is None:
            self.update({("dropped",): ()})

    def drop_closed_comments(self) -> None:
        """Those that `curate` wrote for the review items that this edit has closed."""
        view = self._view
        if not has_review_comments(self._text):
            return
        curation = view.curation.with_own(self.layer)
        ruled = apply_rulings(view.project, view.facts, curation).release
        left = set(still_open(replace(ruled, review=view.release.review), curation.layers))
        if closed := [item for item in view.release.review if item not in left]:
            self._text = without_review_comments(self._text, view.release, closed)

    def result(self) -> bytes | None:
        """None where nothing is left of the file."""
        _ = self.layer  # Refuses what could not be read again.
        if self._text == self._saved.raw:
            return self._view.saved
        return self._saved.encode_raw(self._text) if self._text.strip() else None

    def _is_ours(self, comment: str) -> bool:
        """`curate` writes each change's title above the bullet that cites it."""
        found = _TITLE_COMMENT.fullmatch(comment.strip())
        named = self._view.index.named(found["name"]) if found else ()
        return any(found and change.title == found["title"] for change in named)
