"""Noticing that a pull request was retitled after a person reworded it."""

from collections.abc import Iterator, Sequence

from relnotes.curation.names import ChangeIndex, spoken
from relnotes.curation.wording import wording_of
from relnotes.model.curation import Layer
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Release


def retitled(release: Release, layers: Sequence[Layer]) -> Iterator[Diagnostic]:
    index = ChangeIndex(release.changes)
    reworded = {change.id for layer in layers for change in index.all_named(_reworded(layer))}
    for layer in layers:
        for name, title in (layer.content.seen or {}).items():
            for change in index.named(name):
                if change.id not in reworded or change.id != name:
                    continue
                reworded.remove(change.id)
                if change.status == "listed" and title and title.split() != change.title.split():
                    yield Diagnostic(
                        "stale-curation",
                        f"{layer.place('seen', name)}: {spoken(name)} is reworded, but its title has "
                        f"changed from '{title}' to '{change.title}'. Check the wording, then put the "
                        "new title on this line",
                    )


def _reworded(layer: Layer) -> Iterator[str]:
    yield from (name for name, ruling in layer.content.changes.items() if ruling.summary)
    for bullet in layer.content.highlights or ():
        if wording_of(bullet.text, bullet.wording) == "person":
            yield from bullet.numbers
