"""Settling a release's highlights from its own file, its release candidates' files, and a draft of the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from relnotes.features.curation.arrangement import Arrangement, Printed
from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex
from relnotes.features.curation.overlay import Overlay, dropped_in, is_overlay
from relnotes.features.curation.revision import Drafter, Reviser
from relnotes.features.curation.schema import Bullet, CurationFile
from relnotes.features.curation.stale import lost_citations
from relnotes.features.curation.unprinted import unprinted_words
from relnotes.features.curation.wording import has_persons_text, is_rearranged, persons_bullets
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Highlight
from relnotes.model.draft import Draft
from relnotes.render.headings import by_section, own_bullet


def arrange(ruled: Draft, layers: Sequence[Layer], drafter: Drafter | None) -> Arrangement:
    """With no `drafter`, nothing is drafted for the changes that no file has seen."""
    if not layers:
        return _Arranger(ruled, drafter).read_all(layers)
    arranged = _arrange(ruled, layers, drafter)
    unprinted = unprinted_words(ruled, layers, arranged.highlights)
    return replace(arranged, warnings=(*arranged.warnings, *unprinted))


def _arrange(ruled: Draft, layers: Sequence[Layer], drafter: Drafter | None) -> Arrangement:
    arranger = _Arranger(ruled, drafter)
    own = CurationFile() if layers[0].inherited_from else layers[0].content
    content = replace(own, dropped=dropped_in(layers))
    if is_overlay(content):
        draft = _Arranger(ruled, None if content.drafted_bullets == "none" else drafter).read_all(layers[1:])
        return arranger.lay_over(draft, layers[0]._replace(content=content))
    whole = arranger.read_all(layers)
    return arranger.overlay(content).trimmed(whole) if content.taken_out or content.dropped else whole


def own_bullets(ruled: Draft, layers: Sequence[Layer], drafter: Drafter) -> Printed:
    """What each bullet of the first layer prints as, without the cost of drafting the rest."""
    arranger = _Arranger(ruled, drafter)
    arranger.read(layers[0], () if is_overlay(layers[0].content) else layers[1:])
    return arranger.own


class _Arranger:
    def __init__(self, ruled: Draft, drafter: Drafter | None) -> None:
        self._ruled, self._release = ruled, ruled.release
        self._index = ChangeIndex(ruled.release.changes)
        self._listed = [change for change in ruled.release.changes if change.status == "listed"]
        self._reviser = Reviser(ruled, self._index, drafter)
        self._own: Layer | None = None
        self._bullets: list[Highlight] = []
        self._inherited: list[list[Highlight]] = []
        self._copies: list[list[Highlight]] = []
        self._chosen: list[str] = []
        self._settled: set[str] = set()
        """The changes that a layer has decided on, so that none is drafted for them."""
        self._given_way: set[str] = set()
        """Those of them that are left to a bullet that a person worded or moved in a later layer."""
        self._rearranged: set[str] = set()
        self._taken_out: set[str] = set()
        self._warnings: list[Diagnostic] = []
        self.own: list[list[Highlight]] = []

    def read_all(self, layers: Sequence[Layer]) -> Arrangement:
        for layer in layers:
            self.read(layer, () if layer.inherited_from else layers[1:])
        return self._result()

    def lay_over(self, draft: Arrangement, own: Layer) -> Arrangement:
        self.read(own, ())
        return replace(
            self.overlay(own.content).over(draft),
            rearranged=draft.rearranged | self._rearranged,
            warnings=(*self._warnings, *draft.warnings),
            own=self.own,
        )

    def overlay(self, content: CurationFile) -> Overlay:
        return Overlay(self._ruled, content, self.own, self._reviser)

    def read(self, layer: Layer, candidates: Sequence[Layer]) -> None:
        """The first layer that cites a change, or has seen it, decides its bullet. The exception is a choice
        that only the tool made: if a person worded or moved the change in one of the `candidates`, that holds."""
        content, printed, copies = layer.content, [], []
        in_own_words = self._ids(name for bullet in persons_bullets(content) for name in bullet.numbers)
        touched_elsewhere = self._touched(candidates) & {change.id for change in self._listed}
        self._given_way |= self._ids(content.passed_over) & touched_elsewhere
        each: list[list[Highlight]] = [[] for _ in content.highlights or ()]
        self.own += [] if layer.inherited_from else each
        for place, bullet in enumerate(content.highlights or ()):
            is_persons = has_persons_text(bullet)
            if is_persons:
                names = self._without(bullet.numbers, self._settled - self._given_way)
            elif is_rearranged(bullet):
                names = self._without(bullet.numbers, (self._settled - self._given_way) | in_own_words)
                self._rearranged |= self._ids(names)
            else:
                names = self._without(bullet.numbers, self._settled | in_own_words)
                self._given_way |= self._ids(names) & touched_elsewhere
                names = self._without(names, touched_elsewhere)
            if not bullet.text or (layer.inherited_from and not names and self._is_superseded(bullet)):
                continue
            now = list(self._reviser.follow(bullet, names, content.seen or {}))
            if not layer.inherited_from or (is_persons and (now or not self._was_curated)):
                self._warnings += lost_citations(
                    self._ruled, self._index, layer, place, names, prints=bool(now)
                )
            printed += now
            each[place] += now
            if not names or self._ids(names) - self._given_way:
                # A copy of a person's text cites what it did, so that it still draws its warning if stale.
                copies += [replace(h, ids=tuple(names)) if is_persons else h for h in now]
        self._given_way -= self._touched([layer])
        self._settle(layer, printed, copies)

    def _settle(self, layer: Layer, printed: list[Highlight], copies: list[Highlight]) -> None:
        content = layer.content
        seen, passed_over = self._ids(content.seen or ()), self._ids(content.passed_over)
        cited = self._ids(
            [name for bullet in content.highlights or () if bullet.text for name in bullet.numbers]
        )
        # What the release's own file takes out is cut from the draft afterwards, so that nothing regroups.
        removed = self._ids(content.taken_out if layer.inherited_from else ())
        self._taken_out |= ((seen - passed_over) | removed) - cited - self._settled
        self._settled |= seen | passed_over | removed | cited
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

    def _result(self) -> Arrangement:
        unseen = [change for change in self._listed if change.id not in self._settled]
        fresh = by_section(self._release, self._reviser.draft(unseen))
        bullets = [*self._bullets, *(bullet for printed in self._inherited for bullet in printed)]
        # A file that a person typed whole has all the highlights that they want.
        own = self._own and self._own.content
        if not own or own.highlights is None or own.seen is not None:
            bullets += fresh
        shown = self._taken_out.union(*(bullet.ids for bullet in bullets))
        reworded = {
            c.id: own_bullet(self._release, c)
            for c in self._listed
            if c.id in self._ruled.reworded and c.id not in shown
        }
        # Once a file has seen a change and has no bullet for it, it is taken out. So `curate` must copy these.
        in_the_file = self._ids((own and own.seen) or ()).union(*(bullet.ids for bullet in fresh))
        copies = [copy for copies in self._copies for copy in copies]
        copies += [bullet for name, bullet in reworded.items() if name not in in_the_file]
        return Arrangement(
            tuple(by_section(self._release, [*bullets, *reworded.values()], self._chosen)),
            frozenset(self._taken_out),
            frozenset(self._rearranged),
            tuple(copies),
            tuple(fresh),
            tuple(self._warnings),
            self.own,
        )

    def _ids(self, names: Iterable[str]) -> set[str]:
        return {change.id for change in self._index.all_named(names)}

    def _without(self, names: Iterable[str], ids: set[str]) -> list[str]:
        return [name for name in names if not self._ids([name]) & ids]

    def _touched(self, layers: Iterable[Layer]) -> set[str]:
        """The changes whose bullets a person worded or moved."""
        bullets = (bullet for layer in layers for bullet in layer.content.highlights or () if bullet.text)
        touched = (b for b in bullets if has_persons_text(b) or is_rearranged(b))
        return self._ids(name for bullet in touched for name in bullet.numbers)

    def _is_superseded(self, bullet: Bullet) -> bool:
        """For an inherited bullet that has no change left to cite."""
        printed = (*self._bullets, *(other for printed in self._inherited for other in printed))
        return bool(bullet.numbers) or self._was_curated or any(h.text == bullet.text for h in printed)

    @property
    def _was_curated(self) -> bool:
        """Whether `curate` has copied what the release inherits into its own file."""
        return self._own is not None and self._own.content.seen is not None
