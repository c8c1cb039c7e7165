"""Noticing curation that the release has left behind."""

from collections.abc import Collection, Iterator, Sequence

from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.features.curation.wording import has_persons_text, persons_bullets
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Change, Release
from relnotes.model.draft import Draft
from relnotes.render.headings import top_heading
from relnotes.render.outline import is_announced


def stale(layer: Layer, path: tuple[str | int, ...], message: str) -> Diagnostic:
    return Diagnostic("stale-curation", f"{layer.place(*path)}: {message}")


def lost_citations(
    ruled: Draft, index: ChangeIndex, layer: Layer, place: int, names: Sequence[str], *, prints: bool
) -> Iterator[Diagnostic]:
    """One for each of a bullet's `names` that the notes do not announce."""
    bullet, release = (layer.content.highlights or ())[place], ruled.release
    is_persons = has_persons_text(bullet)
    advice = "Check its text, and remove the number" if is_persons else "Remove the number"
    advice = advice if prints else "It is not printed; remove it"
    if layer.inherited_from:
        advice = f"It is inherited; run `relnotes curate {release.version}` to settle it for this release"
    for lost in _lost(ruled, index, names, silences=is_persons and not prints):
        yield stale(layer, ("highlights", place), f"a bullet cites {lost}. {advice}")


def lost_from_headline(
    ruled: Draft, index: ChangeIndex, layer: Layer, place: int, *, prints: bool
) -> Iterator[Diagnostic]:
    advice = "Check its text, and remove the number" if prints else "It is not printed; remove it"
    if layer.inherited_from:
        advice = f"It is inherited; give {ruled.release.version} headlines of its own"
    for lost in _lost(ruled, index, (layer.content.headlines or ())[place].numbers, silences=not prints):
        yield stale(layer, ("headlines", place), f"a headline cites {lost}. {advice}")


def _lost(ruled: Draft, index: ChangeIndex, names: Sequence[str], *, silences: bool) -> Iterator[str]:
    """Hiding a change is no fault, unless that `silences` a person's words."""
    for name in names:
        changes = index.named(name)
        if any(is_announced(ruled.release, change) for change in changes) or (ruled.paths and not changes):
            continue
        if not changes or changes[0].status != "hidden" or silences:
            why = fate(changes[0]) if changes else f"not in {ruled.release.version}"
            yield f"{spoken(name)}, which is {why}"


def fate(change: Change) -> str:
    is_cancelled = change.status == "reverted" and not change.reason.startswith("reverted")
    return f"cancelled ({change.reason})" if is_cancelled else change.reason


def retitled(release: Release, layers: Sequence[Layer]) -> Iterator[Diagnostic]:
    """One for each change that a person reworded and whose title is no longer the one first seen."""
    index = ChangeIndex(release.changes)
    reworded = {change.id: change for layer in layers for change in index.all_named(_reworded(layer))}
    for layer in layers:
        # Replacing a drafted text throughout the file replaces the title that it came from too.
        texts = {(bullet.numbers, bullet.text) for bullet in persons_bullets(layer.content)}
        for name, title in (layer.content.seen or {}).items():
            change = reworded.pop(name, None)
            if not change or not title or change.status != "listed" or ((name,), title) in texts:
                continue
            if title.split() != change.title.split():
                yield stale(
                    layer,
                    ("seen", name),
                    f"{spoken(name)} is reworded, but its title has changed from '{title}' to "
                    f"'{change.title}'. Check the wording, then put the new title on this line",
                )


def unused_rewordings(release: Release, own: Layer, taken_out: Collection[str]) -> Iterator[Diagnostic]:
    """One for each change that the file both rewords and leaves without a bullet."""
    index = ChangeIndex(release.changes)
    for name, ruling in own.content.changes.items():
        for change in index.named(name) if ruling.summary else ():
            if change.id in taken_out and change.status == "listed" and not top_heading(change):
                yield stale(
                    own,
                    ("changes", name),
                    f"{spoken(name)} is reworded, but its bullet was deleted, so these words are not printed. "
                    "Move them to a bullet under `highlights`, or remove them",
                )


def _reworded(layer: Layer) -> Iterator[str]:
    yield from (name for name, ruling in layer.content.changes.items() if ruling.summary)
    yield from (name for bullet in persons_bullets(layer.content) for name in bullet.numbers)
