"""Putting entries into the document: as Markdown, each with its category, and what they make of a change."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from relnotes.errors import InputError
from relnotes.features.author_notes import messages
from relnotes.features.author_notes.citations import without_citation
from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.kinds import Kinds, without_tag
from relnotes.features.author_notes.records import AuthorNote
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.safe_markdown import link_definitions, marks_in, plain_text, safe_markdown
from relnotes.formats.schema import suggest
from relnotes.formats.sphinx_roles import without_myst_roles
from relnotes.history.people import looks_like_a_bot
from relnotes.limits import MAX_RELEASE_MARKS
from relnotes.model.document import FLAGS, Change
from relnotes.model.history import Trace
from relnotes.project.project import Project

if TYPE_CHECKING:
    from relnotes.formats.from_rst import RstNotes

_KEY_OR_FILLER = re.compile(
    r"(?i)\b(?:[a-z]++[-_ ]?[0-9]++|wip|misc|updates?|changes|fix(?:es)?"
    r"|feature|develop|dev|squash(?:ed)?|merge|main)\b"
)
_RST_TARGET = lazy_pattern(r"\.\. _`?(?P<name>.+?)`?:\s++\S++")
# Any word is matched whole, so that the search does not start again within it.
_RST_REFERENCE = lazy_pattern(r"<([^<>`]+)_>`|`([^`<]++)`_|\|([^|]++)\|_|([^\W_]++(?:[-_.:+][^\W_]++)*+)_?")


class Teller:
    def __init__(self, project: Project) -> None:
        self._project, self._sources = project, project.settings.notes.sources
        self._kinds = Kinds(project.classifier.categories, project.settings.notes.types)
        self._marks = 0
        for word, kind in project.settings.notes.types.items():
            if kind not in self._kinds.known:
                message = f"notes.types gives '{word}' the category '{kind}', and there is none"
                raise InputError(message, hint=suggest(kind, self._kinds.known))

    def told(self, change: Change, trace: Trace, written: Sequence[Entry]) -> Change:
        """`written` are its entries in files, which outrank those in its messages."""
        bots = self._project.categories.bots
        # A bot's description quotes other projects' notes.
        is_bots = trace.authors and all(looks_like_a_bot(author, bots) for author in trace.authors)
        bodies = [] if is_bots else trace.bodies
        if "footer" in self._sources and (footers := messages.breaking_footers(bodies)):
            upgrades = (self._safe(text, trace.landing.name) for text in footers)
            change = replace(change, upgrade="\n\n".join(upgrades))
        entries = written or self._in_messages(trace, bodies)
        if not entries:
            return change
        printed = [entry for entry in entries if not entry.unpublished]
        notes = self.notes([e for e in printed if e.text] or entries, change.category, trace.numbers)
        where = _where(next((entry for entry in printed if entry.text), entries[0]))
        if not notes and entries[0].source == "footer" and entries[0].types:
            return self._typed(
                change, [self._kinds.category(entries[0], change.category)], entries[0].types[0], where
            )
        if not notes or not any(entry.text for entry in printed):
            is_quiet = change.status == "listed" and not change.breaking
            why = "is of a type whose text is not published" if notes else "says that users need no note"
            change = replace(change, notes=notes)
            return replace(change, status="noise", reason=f"{where} {why}") if is_quiet else change
        return self._worded(change, notes, entries)

    def notes(
        self, entries: Sequence[Entry], by_rules: str | None, cited: Collection[int]
    ) -> tuple[AuthorNote, ...]:
        """Each text once, the most pressing first."""
        notes: dict[tuple[str, str | None], AuthorNote] = {}
        for entry in entries:
            if (note := self._note(entry, by_rules, cited)).text:
                first = notes.setdefault(key := (note.text.removesuffix("."), note.category), note)
                notes[key] = replace(first, numbers=tuple(dict.fromkeys((*first.numbers, *note.numbers))))
        order = self._kinds.known
        return tuple(
            sorted(notes.values(), key=lambda note: order.index(note.category or by_rules or order[-1]))
        )

    def _in_messages(self, trace: Trace, bodies: list[str]) -> list[Entry]:
        entries = list(messages.trailers(bodies)) if "footer" in self._sources else []
        if "description" in self._sources and not any(entry.text for entry in entries):
            types = tuple(name for entry in entries for name in entry.types)
            described = messages.release_notes(trace, bodies)
            if not described and not entries and self._says_nothing(trace):
                described = messages.squashed_lines(bodies)
            entries = [entry._replace(types=entry.types or types) for entry in described] or entries
        return entries

    def _says_nothing(self, trace: Trace) -> bool:
        """A ticket, a branch's name or "Updates"."""
        text = self._project.classifier.read_title(trace).text
        return not trace.is_revert and not re.search(r"[^\W\d_]{2}", _KEY_OR_FILLER.sub("", text))

    def _note(self, entry: Entry, by_rules: str | None, cited: Collection[int]) -> AuthorNote:
        text, rst = entry.text, None
        if entry.source == "changelog":
            text = without_citation(without_tag(text), cited)
        if entry.markup == "rst" and text:
            rst = "\n".join([text, "", *_targets_used(entry.definitions, text)]).strip()
            text, problems = self._rst.to_markdown(rst)
            for problem in problems:
                self._project.warn(
                    "unreadable-note", f"{entry.file}:{entry.line + problem.line - 1}: {problem.message}"
                )
        elif entry.source == "changelog":
            # A fragment keeps its roles, because it is yet to be written into the changelog.
            text = without_myst_roles(text)
        if entry.source != "description":
            targets = _markdown_targets(entry.definitions) if entry.markup == "markdown" else None
            text = self._safe(text, f"{entry.file}:{entry.line}" if entry.file else "a trailer", targets)
        return AuthorNote(
            text=without_citation(text, cited) if entry.source == "fragment" else text,
            source=entry.source,
            file=entry.file,
            category=self._kinds.category(entry, by_rules),
            type=next(iter(entry.types), None),
            rst=rst,
            bump=entry.bump,
            numbers=entry.numbers,
        )

    def _safe(self, text: str, place: str, targets: Mapping[str, str] | None = None) -> str:
        """A release's texts share one limit, wherever they were written."""
        had_room = self._marks <= MAX_RELEASE_MARKS
        self._marks += marks_in(text)
        if self._marks <= MAX_RELEASE_MARKS:
            return safe_markdown(text, targets)
        if had_room:
            self._project.warn(
                "unreadable-note",
                f"{place}: the release's notes have more than the limit of {MAX_RELEASE_MARKS:,} lines and marks, "
                "so this one and further ones are taken as plain text",
            )
        return plain_text(text)

    @cached_property
    def _rst(self) -> "RstNotes":
        from relnotes.formats.from_rst import RstNotes

        return RstNotes()

    def _worded(self, change: Change, notes: tuple[AuthorNote, ...], entries: Sequence[Entry]) -> Change:
        first = notes[0]
        entry = next(entry for entry in entries if entry.text and entry.file == first.file)
        areas = {entry.area for entry in entries}
        scope = (None if entry.file else change.scope) if areas == {None} or len(areas) > 1 else entry.area
        change = replace(change, notes=notes, summary=first.text, scope=scope)
        where = _where(entry)
        if change.status == "noise" and (entry.file or "label" not in change.reason):
            change = replace(change, status="listed", reason=f"{where} is a note, despite {change.reason}")
        elif change.status == "listed" and entry.file and not first.category:
            change = replace(change, reason=f"{change.reason}; its note is in {entry.file}")
        word = first.type or first.bump
        return self._typed(change, [note.category for note in notes], word, where) if word else change

    def _typed(self, change: Change, kinds: Sequence[str | None], word: str, where: str) -> Change:
        if not kinds[0]:
            return change
        category = next((kind for kind in kinds if kind and kind not in FLAGS), change.category)
        if kinds[0] == "security" and category == change.category and "fix" in self._kinds.known:
            category = "fix"
        # What the rules flagged is still theirs to explain.
        remarks = [part for part in change.reason.split("; ") if part.startswith(FLAGS)]
        reason = (
            "; ".join((f"type '{word}' in {where}", *remarks)) if change.status == "listed" else change.reason
        )
        return replace(
            change,
            category=category,
            reason=reason,
            breaking=change.breaking or "breaking" in kinds,
            deprecation=change.deprecation or "deprecation" in kinds,
            security=change.security or "security" in kinds,
        )


def _where(entry: Entry) -> str:
    return entry.file or ("its Changelog trailer" if entry.source == "footer" else "its description")


# A changelog's entries share its targets, of which it may have thousands.
_markdown_targets = lru_cache(maxsize=1)(link_definitions)


@lru_cache(maxsize=1)
def _rst_targets(definitions: str) -> dict[str, str]:
    return {found["name"].casefold(): found[0] for found in _RST_TARGET.finditer(definitions)}


def _targets_used(definitions: str, text: str) -> list[str]:
    targets = _rst_targets(definitions)
    references = _RST_REFERENCE.finditer(" ".join(text.split())) if targets else ()
    names = dict.fromkeys(
        found[found.lastindex or 0].casefold() for found in references if "_" in found[0][-3:]
    )
    return [targets[name] for name in names if name in targets]
