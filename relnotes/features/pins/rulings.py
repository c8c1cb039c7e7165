"""Applying the `pins:` of curation files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from relnotes.features.curation.layers import Layer
from relnotes.features.curation.stale import stale
from relnotes.features.pins.records import Pin
from relnotes.features.pins.versions import direction
from relnotes.formats.schema import suggest
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import Release
from relnotes.model.versions import Tag


def rule_pins(
    release: Release, layers: Sequence[Layer], moved_since: Callable[[Pin, Tag], bool], *, is_whole: bool
) -> tuple[tuple[Pin, ...], list[Diagnostic]]:
    """A value that was corrected for a release candidate holds until the pin moves again."""
    rulings: list[dict[str, Any]] = [{} for _ in release.pins]
    warnings = []
    for layer in reversed(layers):
        candidate = layer.inherited_from
        for name, ruling in layer.content.pins.items():
            places = [at for at, pin in enumerate(release.pins) if name.strip().casefold() in _names(pin)]
            for place in places:
                fields = ruling.stated("old") if candidate else ruling.stated()
                if candidate and "value" in fields and moved_since(release.pins[place], candidate):
                    del fields["value"]
                rulings[place] |= fields
            if not places and is_whole and not candidate and not ruling.hide:
                known = list(dict.fromkeys(pin.name for pin in release.pins))
                message = f"the notes of {release.version} have no pin '{name}'"
                advice = f". {suggest(name, known[:20])}" if known else ""
                warnings.append(stale(layer, ("pins", name), message + advice))
    ruled = zip(release.pins, rulings, strict=True)
    pins = (_ruled(pin, fields) for pin, fields in ruled if not fields.get("hide"))
    return tuple(_without_hidden(pins, release)), warnings


def _without_hidden(pins: Iterable[Pin], release: Release) -> Iterator[Pin]:
    """The pin moved all the same, but a hidden change is cited nowhere."""
    hidden = [change for change in release.changes if change.status == "hidden"]
    numbers = {change.original or change.number for change in hidden}
    commits = {sha for change in hidden for sha in change.commits}
    for pin in pins:
        yield replace(
            pin,
            numbers=tuple(number for number in pin.numbers if number not in numbers),
            commits=tuple(sha for sha in pin.commits if sha not in commits),
        )


def _names(pin: Pin) -> list[str]:
    """A name stands for all its rows, and `name (scope)` or `name (column's value)` for one."""
    details = filter(None, (pin.scope, *pin.columns.values()))
    return [name.casefold() for name in (pin.name, *(f"{pin.name} ({detail})" for detail in details))]


def _ruled(pin: Pin, fields: dict[str, Any]) -> Pin:
    if "value" in fields or "old" in fields:
        new = fields.get("value", pin.new)
        # A pin that did not move was misread at both ends.
        old = fields.get("old", new if pin.old == pin.new else pin.old)
        changed = old != new and (pin.changed or old is not None)
        way = direction(old, new) if old and new and changed else None
        pin = replace(pin, old=old, new=new, changed=changed, direction=way, folded=False)
    if "note" in fields:
        pin = replace(pin, note=fields["note"] or None, folded=False)
    return pin
