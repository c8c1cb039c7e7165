"""The name and the body of a release's page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from relnotes.formats.markdown import escape, split_code_spans
from relnotes.formats.seal import SEAL, digest, sealed
from relnotes.formats.text import unix_lines
from relnotes.model.draft import Draft
from relnotes.render.shortening import shortened, size

MAX_RELEASE_CHARS = 125_000
_MAX_NAME_CHARS = 255
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
# GitHub keeps no such wish for a draft, so the draft's body does.
_WISH = re.compile(r"^<!-- relnotes: (latest|not latest) -->\s*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Page:
    name: str
    body: str
    is_cut: bool


def release_page(drafted: Draft, notes: str) -> Page:
    """GitHub prints the name above the body, so the notes' own heading becomes the name."""
    release = drafted.release
    name = " ".join(filter(None, (release.project, release.version)))
    first, _, rest = notes.partition("\n")
    if first.startswith("# "):
        heading, notes = first[2:].strip(), rest.lstrip("\n")
        name = name if heading == escape(name) else _as_text(heading)
    link = f" [The comparison]({release.compare_url}) has every change." if release.compare_url else ""
    notice = f"*These notes were cut to fit GitHub's limit.*{link}"
    room = MAX_RELEASE_CHARS - size(with_wish(sealed(""), latest=False))
    body = shortened(notes, room, notice=notice, keep=set(_curated(drafted)))
    return Page(name[:_MAX_NAME_CHARS], sealed(body), is_cut=body != notes)


def with_wish(body: str, *, latest: bool) -> str:
    return f"{body}<!-- relnotes: {'latest' if latest else 'not latest'} -->\n"


def wish_in(body: str) -> bool | None:
    """Whether the draft is to be Latest once it is published. None if nobody said."""
    wish = _WISH.search(body)
    return wish[1] == "latest" if wish else None


def is_typed(body: str) -> bool:
    """Whether a body holds text that relnotes did not put there."""
    lines = _lines(body)
    seals = {seal["digest"] for line in lines if (seal := SEAL.fullmatch(line))}
    return bool(body.strip()) and digest(lines) not in seals


def says_the_same(one: str, other: str) -> bool:
    """Saving a release in GitHub's editor changes its line ends, and nothing that shows."""
    return digest(_lines(one)) == digest(_lines(other))


def _lines(body: str) -> list[str]:
    return _WISH.sub("", unix_lines(body)).split("\n")


def _as_text(heading: str) -> str:
    """A release's name is not Markdown."""
    parts = enumerate(split_code_spans(heading))
    return "".join(part.strip("`") if at % 2 else _ESCAPED.sub(r"\1", part) for at, part in parts)


def _curated(drafted: Draft) -> Iterator[str]:
    """A phrase of each entry that curation worded."""
    release = drafted.release
    yield from (line for line in release.summary.split("\n") if line.strip())
    texts = [highlight.text for highlight in release.highlights if highlight.wording != "drafted"]
    texts += [highlight.text for highlight in release.highlights if highlight.essential]
    texts += [change.summary for change in release.changes if change.id in drafted.reworded]
    yield from filter(None, (text.strip().partition("\n")[0] for text in texts))
