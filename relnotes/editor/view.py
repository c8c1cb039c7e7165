"""A release as its files now have it."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from relnotes.editor.requests import ConflictError
from relnotes.errors import InputError
from relnotes.features.curation.files import read_layer
from relnotes.features.curation.layers import Curation, Layer
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.model.document import Change, Release, Wording
from relnotes.model.draft import Draft
from relnotes.project.project import Project
from relnotes.render.headings import FLAG_HEADINGS, HEADLINES, UPGRADES, shape_of
from relnotes.render.outline import Bullet, is_announced
from relnotes.render.page import page


class Entry(NamedTuple):
    """A headline or a bullet of the notes."""

    key: str
    """It holds for as long as its words and its changes do, wherever it is moved."""
    section: str
    text: str
    area: str | None
    ids: tuple[str, ...]
    wording: Wording
    kind: Literal["headline", "highlight", "line", "derived"]
    """A `line` is a change that no highlight cites. What is `derived` comes from the code or from a change's
    notes, and is edited through that change."""
    noted: bool = False
    """A person wrote the upgrade note under it."""
    claim: str | None = None
    """For a line that only the code is behind: the flag that, ruled false, takes it away."""

    @property
    def is_bullet(self) -> bool:
        """Whether it can be moved and reworded as one."""
        return self.kind in ("highlight", "line")


@dataclass(frozen=True)
class View:
    project: Project
    facts: Draft
    """Before any ruling."""
    curation: Curation
    drafted: Draft
    file: str
    """The name of the release's own file, which may not exist yet."""
    saved: bytes | None
    """Its bytes."""
    notes: str
    """The Markdown, as `publish` would send it."""

    @property
    def release(self) -> Release:
        return self.drafted.release

    @cached_property
    def own(self) -> Layer:
        own = (layer for layer in self.curation.layers if not layer.inherited_from)
        return next(own, None) or read_layer("", self.project.files.describe(self.file))

    @cached_property
    def index(self) -> ChangeIndex:
        return ChangeIndex(self.release.changes)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By key, in the order that they print. The notes may leave some out, for length."""
        times: Counter[str] = Counter()
        entries = {}
        for entry in self._entries():
            said = (entry.text, entry.area, entry.ids, entry.kind in ("headline", "derived"))
            digest = hashlib.sha256(ascii(said).encode()).hexdigest()[:16]
            times[digest] += 1
            key = f"{digest}-{times[digest]}"
            entries[key] = entry._replace(key=key)
        return entries

    def entries_named(self, keys: Sequence[str]) -> list[Entry]:
        if not self.entries.keys() >= set(keys):
            raise ConflictError("that bullet was changed elsewhere meanwhile, so nothing was saved")
        return [self.entries[key] for key in dict.fromkeys(keys)]

    def change(self, name: str) -> Change:
        if found := self.index.named(name):
            return found[0]
        raise InputError(f"{spoken(name)} is not in {self.release.version}")

    def citable(self, names: Sequence[str]) -> list[Change]:
        """Noise counts, as citing it lists it."""
        changes = list({change.id: change for change in map(self.change, names)}.values())
        for change in changes:
            if change.status != "noise" and not is_announced(self.release, change):
                raise InputError(
                    f"{spoken(change.id)} cannot be cited, as it is {change.status}: {change.reason}"
                )
        return changes

    def _entries(self) -> Iterator[Entry]:
        release = self.release
        for headline in release.headlines:
            yield Entry("", HEADLINES, headline.text, None, headline.ids, "person", "headline")
        highlights = {(highlight.text, highlight.area) for highlight in release.highlights}
        for section in page(release, shape_of(release), None).sections:
            for bullet in section.bullets:
                yield self._entry(section.title, bullet, (bullet.text, bullet.area) in highlights)

    def _entry(self, section: str, bullet: Bullet, is_highlight: bool) -> Entry:
        ids = tuple(dict.fromkeys(change.id for change in bullet.changes))
        is_own_line = any(change.summary == bullet.text for change in bullet.changes)
        is_reworded = is_own_line and not self.drafted.reworded.isdisjoint(ids)
        entry = Entry(
            "", section, bullet.text, bullet.area, ids, "person" if is_reworded else bullet.wording, "derived"
        )
        if bullet.upgrades:
            authors = {change.upgrade for change in self.facts.release.changes if change.id in ids}
            entry = entry._replace(noted=not authors.issuperset(bullet.upgrades))
        if bullet.is_finding:
            flag = next(flag for flag, heading in FLAG_HEADINGS.items() if heading == section)
            is_code_alone = ids and not any(getattr(change, flag) for change in bullet.changes)
            return entry._replace(claim=flag if is_code_alone else None)
        if section == UPGRADES and bullet.is_change and bullet.wording == "drafted":
            return entry
        return entry._replace(kind="highlight" if is_highlight else "line" if is_own_line else "derived")
