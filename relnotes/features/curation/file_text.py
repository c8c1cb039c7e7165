"""Adding to a curation file's text. No line that is there changes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from relnotes.features.curation.arrangement import Arrangement
from relnotes.features.curation.layers import Layer
from relnotes.features.curation.names import ChangeIndex, spoken
from relnotes.features.curation.overlay import inherited_remarks, is_overlay, printed_order
from relnotes.features.curation.wording import mark, remark_name
from relnotes.formats.text import SavedText
from relnotes.formats.yaml import KeyPath
from relnotes.formats.yaml_edit import Commented, Prose, append_items, set_keys
from relnotes.formats.yaml_prune import arrange_items
from relnotes.model.document import Change, Highlight, Release
from relnotes.render.headings import by_section, in_order, shape_of
from relnotes.render.summary import draft_summary

_GUIDE = """\
# Curation for {version}: every `relnotes draft` applies it, and `relnotes curate` keeps your edits.
# Rewrite the summary, and reword, merge, split, move or delete bullets. A text that you edit is yours,
# whatever its `wording` says. To rule on single changes and pins, add keys like these:
#
#   changes:
#     NUMBER: {{summary: Better words, category: docs}}
#     NUMBER: {{hide: why}}
#   pins:
#     NAME: {{note: what it applies to}}

"""
_PASSED_OVER = "Not drafted into a bullet. To highlight one, cite it above."
_SEEN = "Kept by relnotes, to tell what is new and whose title has changed."


def with_additions(
    text: str, layers: Sequence[Layer], release: Release, arranged: Arrangement, summary: str | None
) -> str:
    """`text` is that of the first layer. `summary` is an inherited one, for a file that has none."""
    own = layers[0]
    content, file, index = own.content, own.document.file, ChangeIndex(release.changes)
    if not text.strip():
        text += _GUIDE.format(version=release.version).replace("\n", SavedText(text).newline)
    if content.summary is None and content.seen is None:
        drafted = draft_summary(replace(release, highlights=arranged.highlights))
        opening: dict[KeyPath, str] = {("summary",): Prose(drafted if summary is None else summary)}
        if summary is None:
            opening["summary_wording",] = mark("drafted", drafted, "")
        text = set_keys(text, opening, file=file)

    is_later = content.seen is not None or content.highlights is not None
    added = [*arranged.inherited, *arranged.fresh]
    printed = (highlight.section for highlight in arranged.highlights)
    sections = in_order(release, shape_of(release), printed, (highlight.section for highlight in added))
    added = by_section(release, added, sections)
    items = [
        _item(h, _mark(h, arranged), index, is_new=is_later, spaced=is_later or at > 0)
        for at, h in enumerate(added)
    ]
    text = _extended(text, own, "highlights", items)
    # From now on the file's order is the notes'.
    is_laid_over = is_overlay(content) and arranged.fresh
    order = printed_order(arranged) if is_laid_over else _order(arranged, added, sections)
    if order != sorted(order):
        text = arrange_items(text, "highlights", order, file=file)

    unseen = unseen_changes(own, release)
    cited = {change.id for h in (*arranged.highlights, *added) for change in index.all_named(h.ids)}
    left = [change for change in unseen if change.id not in cited and change.id not in arranged.taken_out]
    passed_over = [Commented(written_name(c.id), beside=f"{'(new) ' * is_later}{c.title}") for c in left]
    text = _extended(text, own, "passed_over", passed_over, _PASSED_OVER)

    titles = {written_name(change.id): change.title for change in unseen}
    # A copied remark may be reworded or deleted, and must then not be taken for one that came later.
    copied = {remark for *_, remark in inherited_remarks(layers)} & {h.text for h in arranged.highlights}
    for remark in sorted(copied):
        if remark_name(remark) not in (content.seen or ()):
            titles[written_name(remark_name(remark))] = remark.partition("\n")[0]
    values: dict[KeyPath, Any] = {("seen", name): title for name, title in titles.items()}
    if content.seen is None:
        values = {("seen",): Commented(titles, (_SEEN,), spaced=True)}
    return set_keys(text, values, file=file)


def unseen_changes(own: Layer, release: Release) -> list[Change]:
    seen = own.content.seen or {}
    return [change for change in release.changes if change.status == "listed" and change.id not in seen]


def _order(arranged: Arrangement, added: Sequence[Highlight], sections: Sequence[str]) -> list[int]:
    """The places of the file's bullets, then of those `added`: a new section goes where it has been printing."""
    ranks = {title: rank for rank, title in enumerate(sections)}
    firsts: dict[str, int] = {}
    for place, printed in enumerate(arranged.own):
        for highlight in printed:
            firsts.setdefault(highlight.section, place)
    end = len(arranged.own)

    def before(title: str) -> int:
        later = (place for other, place in firsts.items() if ranks[other] > ranks[title])
        return end if title in firsts else min(later, default=end)

    slots = [*((place, 1) for place in range(end)), *((before(h.section), 0) for h in added)]
    return sorted(range(len(slots)), key=slots.__getitem__)


def _extended(text: str, own: Layer, key: str, items: Sequence[Any], *comments: str) -> str:
    if items and (key,) not in own.document.lines:
        return set_keys(text, {(key,): Commented(items, comments, spaced=True)}, file=own.document.file)
    return append_items(text, (key,), items, file=own.document.file)


def _mark(highlight: Highlight, arranged: Arrangement) -> str | None:
    """The checksums cover only what the tool chose, so a bullet that a person moved is still seen as moved
    after it is copied from a release candidate's file."""
    if highlight.wording == "person":
        return None
    is_untouched = arranged.rearranged.isdisjoint(highlight.ids)
    section, area = (highlight.section, highlight.area) if is_untouched else ("", None)
    return mark(highlight.wording, highlight.text, section, area, len(highlight.ids))


def _item(
    highlight: Highlight, marked: str | None, index: ChangeIndex, *, is_new: bool, spaced: bool
) -> Commented:
    keys = {
        "section": highlight.section,
        "area": highlight.area,
        "text": Prose(highlight.text),
        "numbers": tuple(map(written_name, highlight.ids)),
        "wording": marked,
        "new": is_new,
    }
    titles = tuple(f"{spoken(change.id)} {change.title}" for change in index.all_named(highlight.ids))
    return Commented({key: value for key, value in keys.items() if value}, titles, spaced=spaced)


def written_name(change_id: str) -> int | str:
    return int(change_id) if change_id.isdigit() and not change_id.startswith("0") else change_id
