"""Closing the review items that a person has ruled on or dismissed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex
from relnotes.features.curation.wording import has_persons_text, is_rearranged
from relnotes.features.review.codes import PLACED, WORDED, dismissal, is_answered
from relnotes.model.document import Release, ReviewItem

_ALL = "*"


def still_open(release: Release, layers: Sequence[Layer]) -> tuple[ReviewItem, ...]:
    """What was settled for a release candidate stays settled."""
    index = ChangeIndex(release.changes)
    ruled: defaultdict[str | None, set[str]] = defaultdict(set)
    dismissed: defaultdict[str | None, set[str]] = defaultdict(set)
    for layer in layers:
        for name, keys in _decisions(layer):
            for change in index.named(name):
                ruled[change.id].update(keys)
        for name, ruling in layer.content.changes.items():
            for change in index.named(name):
                dismissed[change.id].update([_ALL] if ruling.dismiss is True else ruling.dismiss or ())
    anywhere = {entry for layer in layers for entry in layer.content.dismiss}
    hidden = {change.id for change in release.changes if change.status == "hidden"}

    def is_closed(item: ReviewItem) -> bool:
        if dismissed[item.id] & {_ALL, item.code} or anywhere & {item.code, dismissal(item)}:
            return True
        return item.id in hidden or is_answered(item, ruled[item.id])

    return tuple(item for item in release.review if not is_closed(item))


def _decisions(layer: Layer) -> Iterator[tuple[str, Sequence[str]]]:
    """Each name that a person has decided something for, with the keys that say what."""
    content = layer.content
    yield from ((name, list(ruling.stated("dismiss"))) for name, ruling in content.changes.items())
    yield from ((name, [WORDED]) for headline in content.headlines or () for name in headline.numbers)
    for bullet in content.highlights or ():
        if has_persons_text(bullet):
            yield from ((name, [WORDED, PLACED]) for name in bullet.numbers)
        elif is_rearranged(bullet):
            yield from ((name, [PLACED]) for name in bullet.numbers)
