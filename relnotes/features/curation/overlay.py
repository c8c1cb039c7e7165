"""A file that holds only the bullets that a person touched, laid over the draft of all the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from relnotes.features.curation.arrangement import Arrangement, Printed
from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex
from relnotes.features.curation.revision import Reviser
from relnotes.features.curation.schema import Bullet, CurationFile
from relnotes.model.document import Highlight, citing
from relnotes.model.draft import Draft
from relnotes.render.headings import by_section, heading_of


def is_overlay(content: CurationFile) -> bool:
    """Once `curate` has written every bullet out, there is no draft left to keep."""
    return content.drafted_bullets == "none" or (content.drafted_bullets == "keep" and content.seen is None)


def dropped_in(layers: Sequence[Layer]) -> tuple[str, ...]:
    """By the first file that says, so that a final release can bring back what a candidate dropped."""
    content = next((layer.content for layer in layers if layer.content.dropped is not None), CurationFile())
    written_again = {_key(bullet.text) for bullet in content.highlights or () if not bullet.numbers}
    return tuple(text for text in content.dropped or () if _key(text) not in written_again)


def inherited_remarks(layers: Sequence[Layer]) -> Iterator[tuple[Layer, int, str]]:
    """The candidates' bullets that cite nothing and were not dropped, each with its file and its place."""
    dropped = set(map(_key, dropped_in(layers)))
    for layer in (layer for layer in layers if layer.inherited_from):
        for place, bullet in enumerate(layer.content.highlights or ()):
            if bullet.text and not bullet.numbers and _key(bullet.text) not in dropped:
                yield layer, place, bullet.text


class Overlay:
    def __init__(self, ruled: Draft, content: CurationFile, own: Printed, reviser: Reviser) -> None:
        self._release, self._reworded = ruled.release, ruled.reworded
        self._content, self._own, self._reviser = content, own, reviser
        self._index = ChangeIndex(ruled.release.changes)
        self._dropped = set(map(_key, content.dropped or ()))
        self._cited = {name for printed in own for highlight in printed for name in highlight.ids}
        self._remarks = {highlight.text for printed in own for highlight in printed if not highlight.ids}
        self._out = {change.id for change in self._index.all_named(content.taken_out)}

    def over(self, draft: Arrangement) -> Arrangement:
        """The draft is made as if the file had no bullets, so that editing one never stirs the others."""
        places: list[tuple[tuple[int, int], Highlight]] = [
            ((slot, 0), left) for slot, drafted in enumerate(draft.highlights) for left in self._left(drafted)
        ]
        rest = tuple(highlight for _, highlight in places)
        sections: defaultdict[str, list[tuple[int, Highlight]]] = defaultdict(list)
        for bullet, printed in zip(self._content.highlights or (), self._own, strict=True):
            for highlight in printed:
                sections[highlight.section].append((_slot(bullet, highlight, draft.highlights), highlight))
        for own in sections.values():
            # Among themselves, they print in the file's order.
            slots = sorted(slot for slot, _ in own)
            places += [((slot, 1), highlight) for slot, (_, highlight) in zip(slots, own, strict=True)]
        ordered = [highlight for _, highlight in sorted(places, key=lambda place: place[0])]
        chosen = [highlight.section for highlight in draft.highlights]
        return replace(
            draft,
            highlights=tuple(by_section(self._release, ordered, chosen)),
            taken_out=self._taken_out(draft, ordered),
            inherited=(),
            fresh=rest,
        )

    def trimmed(self, whole: Arrangement) -> Arrangement:
        """For a file that has its bullets in full: less what it takes out of those that it does not have."""
        own = {id(highlight) for printed in self._own for highlight in printed}

        def trim(highlights: Sequence[Highlight]) -> tuple[Highlight, ...]:
            return tuple(left for h in highlights for left in ([h] if id(h) in own else self._left(h)))

        left = trim(whole.highlights)
        return replace(
            whole,
            highlights=left,
            taken_out=self._taken_out(whole, left),
            inherited=trim(whole.inherited),
            fresh=trim(whole.fresh),
        )

    def _left(self, highlight: Highlight) -> Iterator[Highlight]:
        """What remains of a bullet that is not the file's own. Dropping a section spares a person's words."""
        names = [name for name in highlight.ids if name not in self._cited and name not in self._out]
        is_drafted = highlight.wording == "drafted" and not self._reworded.issuperset(highlight.ids)
        if is_drafted and self._is_dropped(highlight.section):
            return
        if not highlight.ids and (highlight.text in self._remarks or _key(highlight.text) in self._dropped):
            return
        if len(names) == len(highlight.ids):
            yield highlight
        elif names and highlight.wording == "person":
            fewer = citing(self._index.all_named(names), section="", text="")
            yield replace(highlight, ids=fewer.ids, numbers=fewer.numbers)
        elif names:
            yield from self._reviser.again(highlight, self._index.all_named(names))

    def _taken_out(self, arranged: Arrangement, printed: Sequence[Highlight]) -> frozenset[str]:
        release = self._release
        dropped = {c.id for c in release.changes if self._is_dropped(heading_of(release, c))}
        dropped.update(name for h in arranged.highlights if self._is_dropped(h.section) for name in h.ids)
        return (arranged.taken_out | self._out | dropped).difference(*(h.ids for h in printed))

    def _is_dropped(self, title: str) -> bool:
        return self._content.drafted_bullets == "none" or _key(title) in self._dropped


def _key(text: str) -> str:
    return " ".join(text.casefold().split())


def printed_order(arranged: Arrangement) -> list[int]:
    """The places of a file's bullets, once the drafted ones are written after its own."""
    own = {id(highlight): place for place, printed in enumerate(arranged.own) for highlight in printed}
    added = count(len(arranged.own))
    places = [own[id(h)] if id(h) in own else next(added) for h in arranged.highlights]
    return list(dict.fromkeys((*places, *range(len(arranged.own)))))


def _slot(bullet: Bullet, highlight: Highlight, draft: Sequence[Highlight]) -> int:
    """The drafted bullet that it follows: the one that it names, else the one that it replaces, else the last."""
    if bullet.after == ():
        return -1
    beside = [
        (slot, drafted.ids) for slot, drafted in enumerate(draft) if drafted.section == highlight.section
    ]
    names = (*(bullet.after or ()), *highlight.ids)
    return next((slot for name in names for slot, ids in beside if name in ids), len(draft))
