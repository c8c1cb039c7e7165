"""Joining a change with its follow-ups."""

import re
from collections.abc import Hashable, Iterator, Sequence

from relnotes.highlights.candidates import Candidate, Story
from relnotes.highlights.wording import bumped

_NUMBER = re.compile(r"(?<![\w/])#(\d{1,10})\b")
_FOLLOWS = re.compile(r"\bfollow(?:s|ing)?[ -]?up\b[^#\n]{0,30}+(?<![\w/])#(\d{1,10})\b", re.IGNORECASE)
# What tells the parts of a series apart.
_INSTALMENT = re.compile(
    r"\([^()]*+\)|\b(?:part|phase|step|take|round) ?(?:\d[\d./]*+|[ivx]++\b)|\bfollow[ -]?up\b|\bagain\b"
)
_WORD = re.compile(r"\w+")
_UMBRELLA = 8
"""A ticket with more changes than this tracks a project, not a piece of work."""


def find_stories(candidates: Sequence[Candidate]) -> list[Story]:
    """`candidates` are oldest first, so a follow-up finds its lead already placed."""
    stories: list[tuple[list[Candidate], list[Candidate]]] = []
    known: dict[Hashable, tuple[list[Candidate], list[Candidate]]] = {}
    for candidate in candidates:
        change = candidate.change
        repeats = [(candidate.section, change.scope, gist)] if (gist := _gist(change.summary)) else []
        tickets = [(candidate.section, ticket) for ticket in change.tickets]
        followed = next((known[key] for key in (*_followed(candidate), *repeats) if key in known), None)
        sibling = next(
            (known[key] for key in tickets if key in known and len(known[key][0]) < _UMBRELLA), None
        )
        if followed and not candidate.forced:
            story = followed
            is_told = candidate.has_note or bumped(change.summary)
            story[0 if is_told else 1].append(candidate)
        elif sibling and not candidate.forced:
            story = sibling
            story[0].append(candidate)
        else:
            story = ([candidate], [])
            stories.append(story)
        for key in (change.number, change.original, *repeats, *tickets):
            known.setdefault(key, story)
    return [Story(tuple(told), tuple(echoes)) for told, echoes in stories]


def _followed(candidate: Candidate) -> Iterator[int]:
    """The pull requests that its title names, or that its description says it follows up."""
    if candidate.change.category != "revert":
        yield from map(int, _NUMBER.findall(candidate.change.title))
        yield from map(int, _FOLLOWS.findall(candidate.body))


def _gist(summary: str) -> str:
    """Equal for two titles that tell the same news."""
    if bump := bumped(summary):
        return f"bump {bump['name'].lower()}"
    return " ".join(_WORD.findall(_INSTALMENT.sub(" ", summary.lower())))
