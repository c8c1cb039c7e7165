"""Arranging a release under its authors' headings, else Keep a Changelog's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypedDict

from relnotes.features.author_notes.kinds import is_type, kind_of
from relnotes.features.author_notes.records import AuthorNote
from relnotes.formats.markdown import escape
from relnotes.model.document import FLAGS, Change, Release
from relnotes.outputs.changelog.references import cited_ids, holding, with_links
from relnotes.outputs.changelog.settings import ChangelogSettings
from relnotes.render.filters import Citations, item
from relnotes.render.headings import BREAKING, DEPRECATIONS, SECURITY
from relnotes.render.outline import Bullet, outline

ADDED, CHANGED, DEPRECATED, REMOVED, FIXED = "Added", "Changed", "Deprecated", "Removed", "Fixed"
_ORDER = (ADDED, CHANGED, DEPRECATED, REMOVED, FIXED, SECURITY)
TITLES = {
    "feature": ADDED,
    "fix": FIXED,
    "deprecation": DEPRECATED,
    "breaking": REMOVED,
    "security": SECURITY,
}
_BUMPS = {"major": "Major Changes", "minor": "Minor Changes", "patch": "Patch Changes"}
_REMOVAL = re.compile(r"(?:remove[sd]?|drop(?:s|ped)?|delete[sd]?) ", re.IGNORECASE)


class Item(TypedDict):
    """As the template sees it. The line comes ready: in Jinja's sandbox it would take most of `--all`'s time."""

    line: str
    text: str
    area: str | None
    breaking: bool
    citations: str
    ids: list[str]


class Group(TypedDict):
    title: str
    entries: list[Item]


class _Row(NamedTuple):
    title: str
    breaking: bool
    bullet: Bullet


def group_entries(release: Release, settings: ChangelogSettings, types: Mapping[str, str]) -> list[Group]:
    """The groups that have entries. In each, what breaks comes first, then a person's highlights.

    `types` are the headings that a fragment tool's settings give its types.
    """
    citations = Citations(release, links=True)
    order = (*types.values(), *_BUMPS.values(), *_ORDER, *settings.sections.values())
    grouped: dict[str, list[Item]] = {title: [] for title in order}
    # What has no note joins the notes of its kind.
    own = {TITLES.get(kind_of(name) or ""): title for name, title in reversed(list(types.items()))}
    rows = sorted(
        _rows(release, settings, types), key=lambda row: (not row.breaking, row.bullet.wording == "drafted")
    )
    for title, breaking, bullet in rows:
        title = title if title in types.values() else own.get(title, title)
        grouped.setdefault(title, []).append(_item(release, bullet, breaking, citations))
    return [Group(title=title, entries=entries) for title, entries in grouped.items() if entries]


def notes_told(release: Release, groups: list[Group], body: str) -> list[AuthorNote]:
    """Those that the body prints, or that a person's own words there stand for. A template may leave any out."""
    has = holding(body)
    entries = [entry for group in groups for entry in group["entries"]]
    ids = {name for entry in entries for name in entry["ids"]}
    ids.difference_update(*(entry["ids"] for entry in entries if not has(entry["text"])))
    return [
        *(note for change in release.changes if change.id in ids for note in change.notes),
        *(note for note in release.orphan_notes if has(note.text)),
    ]


def _rows(release: Release, settings: ChangelogSettings, types: Mapping[str, str]) -> Iterator[_Row]:
    highlights = tuple(highlight for highlight in release.highlights if highlight.wording != "drafted")
    # A patch's layout is the one that gives each change a line.
    arranged = outline(replace(release, highlights=highlights, orphan_notes=()), "patch")
    changes: dict[int, Change] = {}
    worded: dict[int, Change] = {}
    for section in arranged.sections:
        for bullet in section.bullets:
            for change in bullet.changes:
                (changes if bullet.wording == "drafted" else worded)[id(change)] = change
            if bullet.wording != "drafted":
                title = _highlight_title(section.title, bullet, release, settings)
                yield _Row(title, section.title == BREAKING, bullet)
    only_highlights = bool(highlights) and settings.entries == "highlights"
    noted: dict[tuple[str, str], _Row] = {}
    for key, change in (changes | worded).items():
        is_omitted = change.category in settings.omit and not (change.deprecation or change.security)
        if not change.breaking and (only_highlights or is_omitted or change.lacks_note):
            continue
        if not change.notes and key in changes:
            yield _Row(
                _change_title(change, settings),
                change.breaking,
                Bullet(change.summary, change.scope, (change,)),
            )
        # A person's bullet stands for the first note only.
        for note in change.notes if key in changes else change.notes[1:]:
            row = _note_row(note, change, settings, types)
            if (first := noted.setdefault((row.title, row.bullet.text), row)) is not row:
                both = first.bullet._replace(changes=(*first.bullet.changes, change))
                noted[row.title, row.bullet.text] = first._replace(bullet=both)
    yield from noted.values()
    for note in release.orphan_notes:
        title = _authors_title(note, types) or _category_title(note.category or "", settings)
        yield _Row(title, False, Bullet(note.text, None, (), numbers=note.numbers, essential=True))


def _note_row(
    note: AuthorNote, change: Change, settings: ChangelogSettings, types: Mapping[str, str]
) -> _Row:
    """A person's rulings are in the change, and outrank its first note."""
    is_first, kind = note is change.notes[0], note.category
    numbers = tuple(number for number in note.numbers if number not in (change.number, change.original))
    bullet = Bullet(
        change.summary if is_first else note.text, change.scope, (change,), numbers=numbers, essential=True
    )
    is_overruled = (
        is_first and kind and not (getattr(change, kind) if kind in FLAGS else kind == change.category)
    )
    if not is_overruled and (title := _authors_title(note, types)):
        return _Row(title, False, bullet)
    if not is_first and kind:
        return _Row(_category_title(kind, settings), kind == "breaking", bullet)
    return _Row(_change_title(change, settings), change.breaking, bullet)


def _authors_title(note: AuthorNote, types: Mapping[str, str]) -> str | None:
    """A type with a capital is a heading that its author wrote, as against a key such as `bugfix`."""
    word = note.type or ""
    is_heading = note.file and word[:1].isupper() and (is_type(word) or note.source == "changelog")
    return types.get(word) or (word if is_heading else _BUMPS.get(note.bump or ""))


def _item(release: Release, bullet: Bullet, breaking: bool, citations: Citations) -> Item:
    # An author's note may cite its change already.
    said = cited_ids(bullet.text) if bullet.essential and bullet.wording == "drafted" else set()
    changes = [
        {"id": change.id, "original": change.original, "number": change.number, "commits": change.commits}
        for change in bullet.changes
        if change.id not in said
    ]
    numbers = [number for number in bullet.numbers if str(number) not in said]
    cited = citations.cite_all(
        {"text": bullet.text, "wording": bullet.wording, "changes": changes, "numbers": numbers}
    )
    lead = ("**Breaking:** " if breaking else "") + (f"**{escape(bullet.area)}:** " if bullet.area else "")
    ending = f" ({cited})" if cited else ""
    if release.style.shipped == "mark" and {change.status for change in bullet.changes} == {"shipped"}:
        ending += f" *(already in {escape(release.previous or '')})*"
    text = with_links(bullet.text, citations)
    return Item(
        line=lead + item(text + _upgrades(bullet, citations), ending),
        text=text,
        area=bullet.area,
        breaking=breaking,
        citations=cited,
        ids=[change.id for change in bullet.changes],
    )


def _upgrades(bullet: Bullet, citations: Citations) -> str:
    """What users must do, as a list under the entry that tells the change first."""
    lines = {}
    for change in bullet.changes:
        is_first = bullet.wording != "drafted" or bullet.text == change.summary
        if change.upgrade and is_first and change.upgrade not in bullet.text:
            text = with_links(change.upgrade, citations)
            lines[text] = f"\n{text}" if text.startswith("- ") else f"\n- {item(text)}"
    return "".join(lines.values())


def _highlight_title(section: str, bullet: Bullet, release: Release, settings: ChangelogSettings) -> str:
    """A heading of the notes gives way to Keep a Changelog's. One that a person made up stays."""
    titles = {
        **{
            category.title.lower(): _category_title(category.name, settings)
            for category in release.categories
        },
        **{title.lower(): title for title in _ORDER},
        BREAKING.lower(): REMOVED if _REMOVAL.match(bullet.text) else CHANGED,
        DEPRECATIONS.lower(): DEPRECATED,
    }
    return titles.get(section.lower(), section)


def _change_title(change: Change, settings: ChangelogSettings) -> str:
    if change.security:
        return SECURITY
    if (change.breaking or change.category in ("feature", "other")) and _REMOVAL.match(change.summary):
        return REMOVED
    if change.deprecation:
        return DEPRECATED
    return CHANGED if change.breaking else _category_title(change.category, settings)


def _category_title(category: str, settings: ChangelogSettings) -> str:
    return settings.sections.get(category) or TITLES.get(category, CHANGED)
