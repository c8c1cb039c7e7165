"""Turning a tracker's keys, such as KES-124, into links."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from relnotes.features.author_notes.records import AuthorNote
from relnotes.features.author_notes.settings import Tracker
from relnotes.formats.markdown import escape, link
from relnotes.model.document import Change, Release

# Code, links and addresses.
_KEPT = re.compile(r"(?s)((?<!`)(?P<ticks>`++|~{3,}+).+?(?P=ticks)|\[[^\[\]]*+\]\([^()]*+\)|https?://\S++)")
_PLACEHOLDER = re.compile(r"\{(?P<name>\w*+)\}|[$\\](?P<group>[0-9])|<(?P<angled>num|key|id)>|%s")


def with_links(release: Release, trackers: Sequence[Tracker]) -> Release:
    patterns = [(re.compile(tracker.pattern), tracker.url) for tracker in trackers]

    def in_prose(text: str) -> str:
        found = [
            (key, url) for pattern, url in patterns for key in pattern.finditer(text) if _stands_alone(key)
        ]
        parts, done = [], 0
        for key, url in sorted(found, key=lambda pair: pair[0].start()):
            if key.start() >= done:
                parts += [text[done : key.start()], link(key[0], _address(url, key))]
                done = key.end()
        return "".join([*parts, text[done:]])

    def linked(markdown: str) -> str:
        parts = _KEPT.split(markdown)
        return "".join(part if at % 3 else in_prose(part) for at, part in enumerate(parts) if at % 3 < 2)

    def in_note(note: AuthorNote) -> AuthorNote:
        return replace(note, text=linked(note.text))

    def in_change(change: Change) -> Change:
        # A key that led the title is no part of the summary, so it is put after it.
        taken = [escape(key) for key in change.tickets if key not in change.summary and in_prose(key) != key]
        first, newline, rest = change.summary.partition("\n")
        summary = linked(f"{first} ({', '.join(taken)}){newline}{rest}" if taken else change.summary)
        notes = [replace(note, text=summary) for note in change.notes[:1] if note.text == change.summary]
        notes += map(in_note, change.notes[len(notes) :])
        upgrade = change.upgrade and linked(change.upgrade)
        return replace(change, summary=summary, notes=tuple(notes), upgrade=upgrade)

    changes, orphans = map(in_change, release.changes), map(in_note, release.orphan_notes)
    return replace(release, changes=tuple(changes), orphan_notes=tuple(orphans))


def _stands_alone(key: re.Match[str]) -> bool:
    before, after = key.string[key.start() - 1 : key.start()], key.string[key.end() : key.end() + 1]
    return bool(key[0]) and not before.isalnum() and not after.isalnum()


def _address(url: str, key: re.Match[str]) -> str:
    def filled(found: re.Match[str]) -> str:
        name = found["name"] or found["group"] or found["angled"] or "key"
        groups = {**key.groupdict(), **{str(at): text for at, text in enumerate((key[0], *key.groups()))}}
        digits = re.findall("[0-9]+", key[0]) if name in ("number", "num") else None
        return quote(groups.get(name) or (digits or [key[0]])[-1], safe="")

    address, count = _PLACEHOLDER.subn(filled, url)
    return address if count else url + quote(key[0], safe="")
