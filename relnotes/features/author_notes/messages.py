"""The notes in a change's own messages: footers, trailers, release-note blocks and a squash's lines."""

import re
from collections.abc import Iterator

from relnotes.features.author_notes.entries import Entry
from relnotes.features.author_notes.kinds import is_type
from relnotes.formats.markdown import escape
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.release_note import release_note, without_comments
from relnotes.model.history import Trace

# A footer runs to the next one, or to what GitHub puts between the messages of a squash.
_NEXT = (
    r"BREAKING[ -]CHANGES?:|(?i:[a-z]++(?:-[a-z]++)++: |(?:refs?|see|changelog|fixes|closes|resolves|issue|cc): "
    r"|(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?) (?:[\w./-]*+#[0-9]|https?:))"
    r"|\(cherry picked |-{3,}+$|#{1,6} |\* \w++(?:\([^()\n]*+\))?!?: |- \[[ x]\] |```release-note|<details"
)
_BREAKING = lazy_pattern(rf"^BREAKING[ -]CHANGES?:(?P<text>.*+(?:\n(?!{_NEXT}).*+)*+)", re.MULTILINE)
_TRAILER = lazy_pattern(
    r"^Changelog(?:-(?P<type>[a-z]++))?: *+(?P<text>\S.*+(?:\n[ \t]++\S.*+)*+)", re.IGNORECASE | re.MULTILINE
)
_LEAD = lazy_pattern(r"(?P<type>[A-Za-z ]{3,20}): (?P<text>.*)", re.DOTALL)
_NONE = lazy_pattern(r"\W*+(?:none|no|n/?a|skip|ignore|false)\W*+", re.IGNORECASE)
_NOT_TEXT = lazy_pattern(r"<?https?://\S++|yes|true|\[[^\]]*+\]\(\S++\)", re.IGNORECASE)
_CONVENTIONAL = lazy_pattern(
    r"^(?:[*-] )?(?P<type>feat|fix|perf|docs|refactor|build|chore)(?:\((?P<scope>[^()\n]*+)\))?(?P<bang>!)?"
    r": (?P<text>.++)",
    re.MULTILINE,
)
_TYPED_BLOCK = lazy_pattern(r"^ *+```release-note:(?P<type>[\w-]++) *+\n(?s:.*?)^ *+```", re.MULTILINE)
_BY_A_BOT = lazy_pattern(r"^#++ Summary by .*", re.MULTILINE | re.DOTALL)
_FOR_USERS = ("feat", "fix", "perf")


def breaking_footers(bodies: list[str]) -> list[str]:
    footers = (
        found["text"].strip() for body in bodies for found in _BREAKING.finditer(without_comments(body))
    )
    distinct = {" ".join(text.split()): text for text in footers if text and not _NONE.fullmatch(text)}
    return list(distinct.values())


def trailers(bodies: list[str]) -> Iterator[Entry]:
    """`Changelog: fixed` gives a type alone, and so an entry with no text."""
    for body in bodies:
        for found in _TRAILER.finditer(without_comments(body)):
            name, text = found["type"] or "", " ".join(found["text"].split())
            if _NONE.fullmatch(name) or _NONE.fullmatch(text):
                yield Entry("", source="footer")
            elif not name and is_type(text) and len(text.split()) < 3:
                yield Entry("", types=(text,), source="footer")
            elif not _NOT_TEXT.fullmatch(text):
                if not name and (lead := _LEAD.fullmatch(text)) and is_type(lead["type"]):
                    name, text = lead["type"], lead["text"]
                yield Entry(text, types=(name,) if name else (), source="footer")


def release_notes(trace: Trace, bodies: list[str]) -> list[Entry]:
    """The pull request's block, else a commit's. Blocks that name their types are a note each."""
    for body in bodies:
        blocks = _TYPED_BLOCK.finditer(without_comments(body))
        typed = [(release_note(block[0]), block["type"]) for block in blocks if block["type"] != "none"]
        if entries := [Entry(text, types=(name,), source="description") for text, name in typed if text]:
            return entries
    notes = (
        [trace.note] if trace.note is not None else [release_note(_BY_A_BOT.sub("", body)) for body in bodies]
    )
    written = [note for note in dict.fromkeys(notes) if note is not None]
    return [Entry(note, source="description") for note in written]


def squashed_lines(bodies: list[str]) -> list[Entry]:
    """Of its conventional lines, those for users if there are any."""
    lines = list(_CONVENTIONAL.finditer(bodies[0])) if bodies else []
    entries = []
    for line in [line for line in lines if line["type"] in _FOR_USERS or line["bang"]] or lines[:1]:
        text = " ".join(line["text"].split()).removesuffix(".")
        text = text[0].upper() + text[1:] if re.match(r"[a-z]++(?: |$)", text) else text
        kind = "breaking" if line["bang"] else line["type"]
        entries.append(Entry(escape(text), types=(kind,), area=line["scope"], source="description"))
    return entries
