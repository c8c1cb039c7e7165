"""Noticing a person's words that the release's own file keeps off the page, though nobody took them out."""

from collections.abc import Iterator, Sequence

from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.features.curation.overlay import inherited_remarks
from relnotes.features.curation.stale import stale
from relnotes.features.curation.wording import has_persons_text, is_rearranged, remark_name
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Highlight
from relnotes.model.draft import Draft


def unprinted_words(
    ruled: Draft, layers: Sequence[Layer], printed: Sequence[Highlight]
) -> Iterator[Diagnostic]:
    if layers[0].inherited_from:
        return
    index = ChangeIndex(ruled.release.changes)
    yield from _rulings_behind_bullets(index, layers[0], printed)
    yield from _bullets_behind_moved_ones(ruled, index, layers, printed)
    yield from _late_remarks(layers, printed)


def _rulings_behind_bullets(
    index: ChangeIndex, own: Layer, printed: Sequence[Highlight]
) -> Iterator[Diagnostic]:
    for name, ruling in own.content.changes.items():
        if not ruling.summary:
            continue
        ids, words = {change.id for change in index.named(name)}, ruling.summary.rstrip(".").casefold()
        bullets = [bullet for bullet in printed if not ids.isdisjoint(bullet.ids)]
        if bullets and all(b.wording == "person" and words not in b.text.casefold() for b in bullets):
            yield stale(
                own,
                ("changes", name),
                f"{spoken(name)} is reworded, but a bullet that a person wrote is printed in place of these "
                "words. Move them into that bullet, or remove them",
            )


def _bullets_behind_moved_ones(
    ruled: Draft, index: ChangeIndex, layers: Sequence[Layer], printed: Sequence[Highlight]
) -> Iterator[Diagnostic]:
    """A bullet that was moved gives way to no candidate's, even if its text is still the tool's."""
    own = layers[0]
    names = (name for b in own.content.highlights or () if is_rearranged(b) for name in b.numbers)
    moved = {change.id for change in index.all_named(names)} - ruled.reworded
    moved &= {name for bullet in printed for name in bullet.ids}
    moved -= {name for bullet in printed if bullet.wording == "person" for name in bullet.ids}
    for layer in layers[1:] if moved else ():
        for place, bullet in enumerate(layer.content.highlights or ()):
            ids = [change.id for change in index.all_named(bullet.numbers) if change.id in moved]
            if ids and bullet.text and has_persons_text(bullet):
                yield stale(
                    layer,
                    ("highlights", place),
                    f"these words are not printed, as {own.document.file} has moved its own bullet for "
                    f"{spoken(ids[0])}. Reword that one",
                )


def _late_remarks(layers: Sequence[Layer], printed: Sequence[Highlight]) -> Iterator[Diagnostic]:
    """Only the first `curate` copies remarks."""
    own, texts = layers[0], {bullet.text for bullet in printed}
    if (seen := own.content.seen) is None:
        return
    for layer, place, text in inherited_remarks(layers):
        if text not in texts and remark_name(text) not in seen:
            yield stale(
                layer,
                ("highlights", place),
                f"this remark is not printed, as `curate` wrote {own.document.file} without it. "
                "Copy it there, or put its text under `dropped`",
            )
