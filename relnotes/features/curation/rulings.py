"""Applying the `changes:` of curation files, and the wording that backports inherit."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.features.curation.schema import ChangeRuling
from relnotes.features.curation.stale import fate, stale
from relnotes.features.curation.wording import persons_bullets
from relnotes.formats.schema import suggest
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.document import FLAGS, ApiChange, Change, Release
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA, Corrections
from relnotes.model.versions import Tag

_CORRECTIONS = ("original", "reverts", "shipped")
_FLAG_OF_KIND = {"removed": "breaking", "changed": "breaking", "deprecated": "deprecation"}


def corrections_of(layers: Sequence[Layer], other_baseline: Collection[Tag] = ()) -> Corrections:
    """A release candidate with an `other_baseline`, the candidate before it, cannot say what has shipped."""
    rulings = [item for layer in reversed(layers) for item in layer.content.changes.items()]
    alike = [layer for layer in reversed(layers) if layer.inherited_from not in other_baseline]
    shipped = [(name, ruling.shipped) for layer in alike for name, ruling in layer.content.changes.items()]
    return Corrections(
        originals={_short(name): ruling.original for name, ruling in rulings if ruling.original is not None},
        reverts={
            _short(name): tuple(map(_short, ruling.reverts))
            for name, ruling in rulings
            if ruling.reverts is not None
        },
        shipped={_short(name): ruling for name, ruling in shipped if ruling is not None},
    )


def _short(name: str) -> str:
    """Matching knows a commit by its short sha."""
    return name if name.isdigit() else name[:SHORT_SHA]


def apply_rulings(
    drafted: Draft,
    layers: Sequence[Layer],
    backports: Collection[str],
    elsewhere: Sequence[Layer],
    corrects_a_match: Callable[[str], bool],
) -> tuple[Draft, list[Diagnostic]]:
    """`elsewhere` are other releases' files, best first, whose wording the `backports` inherit.

    `corrects_a_match` says whether the `original` under a name changes anything.
    """
    release = drafted.release
    index = ChangeIndex(release.changes)
    rulings: dict[str, dict[str, Any]] = {}
    warnings: list[Diagnostic] = []
    for layer in reversed(elsewhere):
        for change_id, wording in _wordings(layer, backports):
            rulings[change_id] = wording
    for layer in reversed(layers):
        for bullet in (*(layer.content.headlines or ()), *(layer.content.highlights or ())):
            for change in index.all_named(bullet.numbers):
                rulings.setdefault(change.id, {})["cited"] = True
        for name, ruling in layer.content.changes.items():
            fields = ruling.stated(*_CORRECTIONS)
            if ruling.category is not None:
                fields["category"] = _category(release, layer, name, ruling.category)
            if ruling.summary:
                fields["scope"] = None
            changes = index.named(name)
            for change in changes:
                rulings.setdefault(change.id, {}).update(fields)
            if not drafted.paths and not layer.inherited_from:
                problems = _problems(release, index, name, ruling, corrects_a_match)
                warnings += (stale(layer, ("changes", name), problem) for problem in problems)
    ruled = drafted._replace(
        release=replace(
            release,
            changes=tuple(_ruled(c, rulings.get(c.id, {})) for c in release.changes),
            api_changes=tuple(_ruled_finding(each, rulings) for each in release.api_changes),
        ),
        reworded=frozenset(name for name, fields in rulings.items() if fields.get("summary")),
        moved=frozenset(name for name, fields in rulings.items() if fields.keys() & {"category", *FLAGS}),
    )
    return ruled, warnings


def _wordings(layer: Layer, ids: Collection[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """What a person wrote for one change alone. A bullet is what was printed, so it comes last and wins."""
    for name, ruling in layer.content.changes.items():
        if ruling.summary and name in ids:
            yield name, {"summary": ruling.summary}
    for bullet in persons_bullets(layer.content):
        if len(bullet.numbers) == 1 and bullet.numbers[0] in ids:
            yield bullet.numbers[0], {"summary": bullet.text, "scope": bullet.area}


def _category(release: Release, layer: Layer, name: str, wanted: str) -> str:
    names = {category.title.casefold(): category.name for category in release.categories}
    names |= {category.name.casefold(): category.name for category in release.categories}
    if wanted.casefold() not in names:
        hint = suggest(wanted, [category.name for category in release.categories])
        key = name if ("changes", name) in layer.document.lines else f"#{name}"
        raise layer.document.error(("changes", key, "category"), f"there is no category '{wanted}'", hint)
    return names[wanted.casefold()]


def _problems(
    release: Release,
    index: ChangeIndex,
    name: str,
    ruling: ChangeRuling,
    corrects_a_match: Callable[[str], bool],
) -> Iterator[str]:
    absent = f"is not in {release.version}"
    if changes := index.named(name):
        # A change that lands again under a new number has that number's words.
        if (ruling.summary or ruling.upgrade) and all(change.status == "reverted" for change in changes):
            yield f"{spoken(name)} is {fate(changes[0])}, so the words of its ruling are not printed"
        unknown = (target for target in ruling.reverts or () if not index.named(target))
        yield from (
            f"{spoken(name)} is said to revert {spoken(target)}, which {absent}" for target in unknown
        )
    elif ruling.original is None or not corrects_a_match(_short(name)):
        yield f"{spoken(name)} {absent}, so its ruling has no effect"
    elif ruling.stated(*_CORRECTIONS):
        # Correcting the match took this very name from the change.
        yield f"{spoken(name)} {absent} once its match is corrected; name the change by the number that landed it"


def _ruled_finding(finding: ApiChange, rulings: Mapping[str, Mapping[str, Any]]) -> ApiChange:
    """The code can be misread. What a person has denied is no longer certain, and so is not printed."""
    flag = _FLAG_OF_KIND.get(finding.kind)
    is_denied = flag and finding.ids and all(rulings.get(name, {}).get(flag) is False for name in finding.ids)
    return replace(finding, certain=False) if is_denied else finding


def _ruled(change: Change, fields: dict[str, Any]) -> Change:
    if not fields:
        return change
    ruled = replace(change, **{key: fields[key] for key in ("category", *FLAGS) if key in fields})
    if fields.get("summary"):
        ruled = replace(ruled, summary=fields["summary"], scope=fields.get("scope") or change.scope)
    if "category" in fields:
        notes = (note if note.category in FLAGS else replace(note, category=None) for note in change.notes)
        ruled = replace(ruled, notes=tuple(notes), guessed=False)
    if fields.get("summary") or fields.get("upgrade") or fields.keys() & {"category", *FLAGS}:
        ruled = replace(ruled, lacks_note=False)  # The editor has told of it, in its author's stead.
    if "upgrade" in fields:
        ruled = replace(ruled, upgrade=fields["upgrade"] or None)
    if hide := fields.get("hide"):
        why = f": {' '.join(hide.split())}" if isinstance(hide, str) else ""
        return replace(ruled, status="hidden", reason=f"hidden in the curation file{why}")
    is_wanted = hide is False or any(map(fields.get, ("summary", "upgrade", "category", "cited", *FLAGS)))
    if change.status == "noise" and is_wanted:
        return replace(ruled, status="listed", reason=f"listed by the curation file, despite {change.reason}")
    if change.status == "listed" and "category" in fields:
        return replace(ruled, reason="category set in the curation file")
    return ruled
