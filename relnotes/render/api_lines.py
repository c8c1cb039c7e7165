"""What the code shows to be removed, changed or deprecated, as lines of the notes: one for each cause."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from relnotes.formats.markdown import code
from relnotes.formats.phrases import counted, joined
from relnotes.model.document import ApiChange, Change, Release
from relnotes.render.headings import BREAKING, DEPRECATIONS, top_heading

_NOUNS = {"setting": "setting", "option": "option", "environment": "environment variable"}
_MOST_NAMES = 8
_MOST_ADDITIONS = 3
_MOST_WORDS = 500
_ALIKE = 0.75
_WORD = re.compile(r"[\w-]+")


class ApiLine(NamedTuple):
    title: str
    """The heading that it prints under."""
    text: str
    """Markdown, without the numbers."""
    changes: tuple[Change, ...]
    added: str
    """The like names that the same changes brought, in Markdown."""
    is_setup: bool
    """It is about how users set the project up, which fails silently, and not about their code."""


def api_lines(release: Release) -> tuple[ApiLine, ...]:
    """A change that is under the heading already gets a line only for what its own words leave out."""
    by_id = {change.id: change for change in release.changes}
    causes: dict[tuple[str, tuple[str, ...]], list[ApiChange]] = defaultdict(list)
    for each in release.api_changes:
        if each.certain and each.kind != "added":
            causes[DEPRECATIONS if each.kind == "deprecated" else BREAKING, each.ids].append(each)
    on_top = _words(release, {change.id for change in release.changes if top_heading(change)})
    groups = []
    for (title, ids), found in causes.items():
        changes = tuple(by_id[name] for name in ids if name in by_id)
        if changes and all(change.status == "hidden" for change in changes):
            continue
        said = {word for change in changes for word in on_top[change.id]}
        if unsaid := [each for each in _outermost(found) if not _is_said(each, said)]:
            groups.append((title, unsaid, changes))
    # Where there are very many, each line names fewer. No line is dropped.
    for most in (_MOST_NAMES, 4, 2):
        lines = tuple(
            ApiLine(title, _sentences(found, most), changes, _successors(release, found), _is_setup(found))
            for title, found, changes in groups
        )
        if sum(len(line.text.split()) for line in lines) <= _MOST_WORDS:
            break
    return lines


def added_names(release: Release) -> dict[str, str]:
    """By a change's id, what it added and its own words do not name, as Markdown. Empty where that is too much."""
    added: dict[str, list[ApiChange]] = defaultdict(list)
    for each in release.api_changes:
        for name in each.ids if each.kind == "added" and each.certain else ():
            added[name].append(each)
    words = _words(release, added)
    return {name: _unsaid_additions(found, words[name]) for name, found in added.items()}


def _unsaid_additions(added: Sequence[ApiChange], said: set[str]) -> str:
    names = [each for each in _outermost(added) if not _is_said(each, said)]
    if names[_MOST_ADDITIONS:]:
        names = [each for each in names if each.surface != "python"]
    shown = dict.fromkeys(code(f"{_short(e)}({e.parameter}=…)" if e.parameter else _short(e)) for e in names)
    return ", ".join(shown) if len(shown) <= _MOST_ADDITIONS else ""


def _is_setup(found: Sequence[ApiChange]) -> bool:
    return any(each.surface != "python" for each in found)


def _successors(release: Release, lost: Sequence[ApiChange]) -> str:
    """A setting that was renamed or split shows as one lost and others gained."""
    first = lost[0]
    if lost[1:] or first.surface == "python" or first.replacement or not first.ids:
        return ""
    gained = [
        each.name
        for each in release.api_changes
        if (each.kind, each.surface, each.ids) == ("added", first.surface, first.ids)
    ]
    return ", ".join(map(code, get_close_matches(first.name, gained, _MOST_ADDITIONS, _ALIKE)))


def _words(release: Release, ids: Collection[str]) -> dict[str, set[str]]:
    """For each of these changes, the words that the notes print."""
    bullets: dict[str, list[str]] = defaultdict(list)
    for highlight in release.highlights:
        for name in highlight.ids:
            bullets[name].append(highlight.text)
    words: dict[str, set[str]] = defaultdict(set)
    for change in release.changes:
        if change.id in ids:
            notes = (note.text for note in change.notes[1:])
            texts = (*(bullets[change.id] or [change.summary]), change.upgrade or "", *notes)
            words[change.id].update(_WORD.findall(" ".join(texts).replace("\\", "")))
    return words


def _is_said(change: ApiChange, words: set[str]) -> bool:
    return (change.parameter or change.name.rpartition(".")[2]) in words


def _outermost(found: Sequence[ApiChange]) -> list[ApiChange]:
    """What went with its module or its class needs no mention."""
    wholes = {(each.kind, each.name) for each in found if not each.parameter}
    return [
        each
        for each in found
        if not any(
            (each.kind, each.name.rsplit(".", n)[0]) in wholes for n in range(1, each.name.count(".") + 1)
        )
    ]


def _sentences(found: Sequence[ApiChange], most: int) -> str:
    sentences = []
    for kind in ("removed", "deprecated"):
        if alike := [each for each in found if each.kind == kind and not each.by_position]:
            sentences.append(f"{kind.title()} {_listed(alike, most)}{_advice(alike)}")
    if alike := [each for each in found if each.by_position]:
        sentences.append(f"Deprecated giving these by position: {_listed(alike, most)}")
    return ". ".join((*sentences, *_changed(found, most)))


def _changed(found: Sequence[ApiChange], most: int) -> Iterator[str]:
    """Parameters that changed alike in the same functions share a sentence."""
    changed: dict[tuple[str | None, str | None], list[ApiChange]] = defaultdict(list)
    for each in found:
        if each.kind == "changed":
            changed[each.parameter, each.detail].append(each)
    shared: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (parameter, detail), alike in changed.items():
        if parameter:
            shared[_names(alike, most), detail or "changed"].append(code(parameter))
        else:
            yield f"{'Each of ' if alike[1:] else ''}{_names(alike, most)} {detail or 'changed'}"
    for (owners, detail), parameters in list(shared.items())[:most]:
        subject = (
            f"Each of the {joined(parameters)} parameters"
            if parameters[1:]
            else f"The {parameters[0]} parameter"
        )
        yield f"{subject} of {owners} {detail}"
    if others := sum(map(len, list(shared.values())[most:])):
        yield f"{counted(others, 'other parameter')} changed too"


def _listed(found: Sequence[ApiChange], most: int) -> str:
    parts = []
    for surface, noun in _NOUNS.items():
        if alike := [each for each in found if each.surface == surface]:
            parts.append(f"the {noun}{'s' if alike[1:] else ''} {_names(alike, most)}")
    if plain := [each for each in found if each.surface == "python" and not each.parameter]:
        parts.append(_names(plain, most))
    # Parameters that the same functions lost are named together, and so are those functions.
    owners: dict[str, list[ApiChange]] = defaultdict(list)
    for each in found:
        if each.parameter:
            owners[each.parameter].append(each)
    shared: dict[str, list[str]] = defaultdict(list)
    for parameter, alike in owners.items():
        shared[_names(alike, most)].append(code(parameter))
    for names, parameters in list(shared.items())[:most]:
        parts.append(f"the {joined(parameters)} parameter{'s' if parameters[1:] else ''} of {names}")
    if others := sum(map(len, list(shared.values())[most:])):
        parts.append(counted(others, "other parameter"))
    return "; ".join(parts) if parts[1:] and any(" and " in part for part in parts) else joined(parts)


def _names(found: Sequence[ApiChange], most: int) -> str:
    """A name in the same place as the one before it is given by its last part."""
    names, home = [], None
    for each in found:
        above, _, last = each.name.rpartition(".")
        names.append(code(last if above == home and above and each.surface == "python" else each.name))
        home = above
    if names[most + 1 :]:
        names[most:] = [counted(len(names) - most, "other")]
    return joined(names)


def _short(change: ApiChange) -> str:
    """Without the path of its module."""
    parts = change.name.split(".")
    return ".".join(parts[-2:]) if change.surface == "python" else change.name


def _advice(found: Sequence[ApiChange]) -> str:
    replacements = {each.replacement for each in found}
    return f"; use {code(one)}" if len(replacements) == 1 and (one := replacements.pop()) else ""
