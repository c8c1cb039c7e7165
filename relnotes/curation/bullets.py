"""Bringing a curation file's bullets up to date with the release, and drafting for what is new."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from relnotes.config.curation import Bullet
from relnotes.curation.names import ChangeIndex, spoken
from relnotes.curation.wording import has_setting, wording_of
from relnotes.model.curation import Layer
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Change
from relnotes.model.draft import Draft
from relnotes.model.highlights import Highlight, citing
from relnotes.render.headings import ON_TOP, by_section, heading_of
from relnotes.render.outline import is_announced

Drafter = Callable[[Sequence[Change]], Sequence[Highlight]]


@dataclass(frozen=True, slots=True)
class Arrangement:
    highlights: tuple[Highlight, ...]
    """In the order that they print."""
    taken_out: frozenset[str]
    inherited: tuple[Highlight, ...]
    """What the release's own file lacks of its release candidates' bullets."""
    fresh: tuple[Highlight, ...]
    """Drafted for the changes that no file has seen."""
    warnings: tuple[Diagnostic, ...]


def arrange(ruled: Draft, layers: Sequence[Layer], drafter: Drafter) -> Arrangement:
    arranger = _Arranger(ruled, drafter)
    for layer in layers:
        arranger.read(layer)
    return arranger.result()


class _Arranger:
    def __init__(self, ruled: Draft, drafter: Drafter) -> None:
        self._ruled, self._release, self._drafter = ruled, ruled.release, drafter
        self._index = ChangeIndex(ruled.release.changes)
        self._own: Layer | None = None
        self._bullets: list[Highlight] = []
        self._inherited: list[list[Highlight]] = []
        self._copies: list[list[Highlight]] = []
        self._chosen: list[str] = []
        self._settled: set[str] = set()
        self._taken_out: set[str] = set()
        self._warnings: list[Diagnostic] = []

    def read(self, layer: Layer) -> None:
        """A change is settled by the first layer that cites it or has seen it."""
        content, printed, copies = layer.content, [], []
        for place, bullet in enumerate(content.highlights or ()):
            names = [name for name in bullet.numbers if not self._is_settled(name)]
            if not bullet.text or (layer.inherited_from and not names and self._is_superseded(bullet)):
                continue
            now = list(self._follow(layer, bullet, names))
            self._warn(layer, place, bullet, names, prints=bool(now))
            printed += now
            # A copy of a person's text cites what it did, so that it still draws its warning if stale.
            copies += [replace(h, ids=tuple(names)) if h.wording == "person" else h for h in now]
        seen, passed_over = self._ids(content.seen or ()), self._ids(content.passed_over)
        cited = self._ids(
            [name for bullet in content.highlights or () if bullet.text for name in bullet.numbers]
        )
        self._taken_out |= seen - passed_over - cited - self._settled
        self._settled |= seen | passed_over | cited
        # A section that only a recategorised change opens is none of the person's order.
        written = {(bullet.section or "").casefold() for bullet in content.highlights or ()}
        self._chosen += [
            h.section for h in printed if h.wording == "person" or h.section.casefold() in written
        ]
        if layer.inherited_from:
            self._inherited.insert(0, printed)
            self._copies.insert(0, copies)
        else:
            self._own, self._bullets = layer, printed

    def result(self) -> Arrangement:
        listed = [change for change in self._release.changes if change.status == "listed"]
        unseen = [change for change in listed if change.id not in self._settled]
        fresh = by_section(self._release, self._drafted(unseen))
        bullets = [*self._bullets, *(bullet for printed in self._inherited for bullet in printed)]
        # A file that a person typed whole has all the highlights that they want.
        own = self._own and self._own.content
        if not own or own.highlights is None or own.seen is not None:
            bullets += fresh
        shown = self._taken_out.union(*(bullet.ids for bullet in bullets))
        bullets += [self._alone(c) for c in listed if c.id in self._ruled.reworded and c.id not in shown]
        return Arrangement(
            tuple(by_section(self._release, bullets, self._chosen)),
            frozenset(self._taken_out),
            tuple(copy for copies in self._copies for copy in copies),
            tuple(fresh),
            tuple(self._warnings),
        )

    def _ids(self, names: Sequence[str] | dict[str, str | None]) -> set[str]:
        return {change.id for change in self._index.all_named(names)}

    def _is_settled(self, name: str) -> bool:
        return any(change.id in self._settled for change in self._index.named(name))

    def _is_superseded(self, bullet: Bullet) -> bool:
        """For an inherited bullet that has no change left to cite."""
        printed = (*self._bullets, *(other for printed in self._inherited for other in printed))
        return bool(bullet.numbers) or self._was_curated or any(h.text == bullet.text for h in printed)

    @property
    def _was_curated(self) -> bool:
        """Whether `curate` has copied what the release inherits into its own file."""
        return self._own is not None and self._own.content.seen is not None

    def _follow(self, layer: Layer, bullet: Bullet, names: Sequence[str]) -> Iterator[Highlight]:
        """What a bullet prints as today. A person's text stays as it is; the tool's follows its changes."""
        changes = [change for change in self._index.all_named(names) if is_announced(self._release, change)]
        if names and not changes:
            return
        wording, section = wording_of(bullet.text, bullet.wording), self._section(bullet, changes)
        highlight = citing(
            changes, section=section, text=bullet.text, area=bullet.area or None, wording=wording
        )
        if wording == "person":
            yield highlight
            return
        titles = layer.content.seen or {}
        is_outdated = any(not self._ids([name]) & set(highlight.ids) for name in bullet.numbers) or any(
            titles.get(change.id) not in (None, change.title) for change in changes
        )
        yield from self._revised(highlight, changes, is_outdated, has_setting(section, bullet.wording))

    def _revised(
        self, highlight: Highlight, changes: Sequence[Change], is_outdated: bool, may_move: bool
    ) -> Iterator[Highlight]:
        """A reworded or recategorised change gets a bullet of its own, and the rest are drafted again."""
        leaving, staying = [], []
        for change in changes:
            heading = heading_of(self._release, change)
            moves = may_move and change.id in self._ruled.moved and heading != highlight.section
            is_reworded = change.id in self._ruled.reworded and highlight.text != change.summary
            if not (moves or is_reworded):
                staying.append(change)
                continue
            alone = replace(self._alone(change), section=heading if moves else highlight.section)
            if len(changes) == 1:
                alone = replace(alone, area=highlight.area or alone.area)
                if not (is_reworded or is_outdated):
                    alone = replace(highlight, section=heading)
            leaving.append(alone)
        if staying and (leaving or is_outdated):
            again = list(self._drafter(staying))
            cited = {change_id for bullet in again for change_id in bullet.ids}
            again += [self._alone(change) for change in staying if change.id not in cited]
            yield from (replace(bullet, section=highlight.section) for bullet in again)
        elif not leaving:
            yield highlight
        yield from leaving

    def _drafted(self, changes: Sequence[Change]) -> Iterator[Highlight]:
        for highlight in self._drafter(changes) if changes else ():
            yield from self._revised(highlight, self._index.all_named(highlight.ids), False, True)

    def _alone(self, change: Change) -> Highlight:
        return citing(
            [change], section=heading_of(self._release, change), text=change.summary, area=change.scope
        )

    def _section(self, bullet: Bullet, changes: Sequence[Change]) -> str:
        if not bullet.section:
            return heading_of(self._release, changes[0]) if changes else "Notes"
        categories = self._release.categories
        titles = {
            title.casefold(): title for title in (*ON_TOP, *(category.title for category in categories))
        }
        names = {category.name: category.title for category in categories}
        return titles.get(bullet.section.casefold()) or names.get(bullet.section, bullet.section)

    def _warn(self, layer: Layer, place: int, bullet: Bullet, names: Sequence[str], *, prints: bool) -> None:
        is_persons = wording_of(bullet.text, bullet.wording) == "person"
        if layer.inherited_from and (not is_persons or (self._was_curated and not prints)):
            return
        if not prints:
            outcome = "It is not printed; remove it"
        else:
            outcome = "Check its text, and remove the number" if is_persons else "Remove the number"
        if layer.inherited_from:
            outcome += f" in this release's own file, which `relnotes curate {self._release.version}` writes"
        for name in names:
            if fault := self._fault(name, tell_hidden=is_persons and not prints):
                message = f"{layer.place('highlights', place)}: a bullet cites {spoken(name)}, which {fault}"
                self._warnings.append(Diagnostic("stale-curation", f"{message}. {outcome}"))

    def _fault(self, name: str, *, tell_hidden: bool) -> str | None:
        changes = self._index.named(name)
        if not changes:
            return None if self._ruled.paths else f"is not in {self._release.version}"
        change = changes[0]
        if any(is_announced(self._release, change) for change in changes) or change.status == "noise":
            return None
        if change.status == "hidden":
            return "is hidden" if tell_hidden else None
        is_cancelled = change.status == "reverted" and not change.reason.startswith("reverted")
        return f"is cancelled ({change.reason})" if is_cancelled else f"is {change.reason}"
