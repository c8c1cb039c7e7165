"""Wording a group as one line, from its members' own summaries."""

import re
from collections.abc import Iterator, Sequence

from relnotes.formats.markdown import escape, split_code_spans
from relnotes.highlights.candidates import Candidate, Group, Story
from relnotes.highlights.terms import Terms, term_key
from relnotes.highlights.vocabulary import is_common

_BUMP = re.compile(
    r"(?P<verb>Bump|Update|Upgrade) (?P<name>\S++) (?:requirement )?(?:from (?P<old>\S++) )?to (?P<new>v?\d\S*+)"
    r"(?: in .*)?"
)
_ASIDE = re.compile(r" \([^()]*+\)$")
# Where the news ends and the explanation starts.
_EXPLANATION = re.compile(
    r" (?:to (?:avoid|prevent|fix|ensure|allow|enable|improve|reduce|make)|so that|so|because|due to|in order to"
    r"|instead of|rather than|by \w+ing|which|-|–|—|\+) |(?<!e\.g)(?<!i\.e)[;.] "
)
_CUT_OFF = re.compile(
    r" (?:and|by|for|from|in|on|to|when|with)(?: (?!(?:and|by|for|from|in|on|to|when|with) )\S++){0,5}+(?<=…)$"
)
_MARKUP = re.compile(r"(?<!\\)[*\[<]|(?<![\w\\])_")
_LIST_LIKE = re.compile(r"[,;:]| and |^(?:to|for|up|back) ")
_SHARED_VERBS = (
    "Fix",
    "Add",
    "Support",
    "Improve",
    "Update",
    "Remove",
    "Bump",
    "Document",
    "Optimize",
    "Enable",
)
_MOST_POINTS = 3
_LINE_CHARS = 180
_POINT_CHARS = 60
_FEWEST_WORDS = 4


def bumped(summary: str) -> re.Match[str] | None:
    """The parts of `Bump name from old to new`."""
    return _BUMP.fullmatch(summary)


def word_group(group: Group, area: str | None, terms: Terms) -> str:
    """Markdown. A point keeps its own scope, unless `area` says it for the whole bullet."""
    ranked = sorted(group.stories, key=lambda story: -story.importance)
    told = [point for story in ranked for point in _points(story)]
    if len(told) == 1:
        return told[0][1]
    points = list(dict.fromkeys(_scoped(_shorten(text), member, area or "") for member, text in told))
    shown = points[:1]
    for point in points[1:]:
        if len(shown) < _MOST_POINTS and sum(map(len, shown)) + len(point) <= _LINE_CHARS:
            shown.append(point)
    if len(points) - len(shown) == 1:  # It takes little more room to say it than to count it.
        shown = points
    return _join(shown, len(points) - len(shown), terms)


def _points(story: Story) -> Iterator[tuple[Candidate, str]]:
    first, last = bumped(story.lead.change.summary), bumped(story.told[-1].change.summary)
    if first and last and len(story.told) > 1 and first["name"] == last["name"]:
        start = f" from {first['old']}" if first["old"] else ""
        yield story.lead, f"{first['verb']} {first['name']}{start} to {last['new']}"
    else:
        yield from ((member, _without_cut_word(member.change.summary)) for member in story.told)


def _without_cut_word(summary: str) -> str:
    """GitHub cuts a long subject in the middle of a phrase, which is better left out."""
    cut = _CUT_OFF.search(summary) if summary.endswith("…") else None
    return summary[: cut.start()] if cut and _can_end_at(summary, cut.start()) else summary


def _shorten(text: str) -> str:
    text = text.removesuffix(".")
    if len(text) <= _POINT_CHARS:
        return text
    cuts = (match.start() for pattern in (_EXPLANATION, _ASIDE) for match in pattern.finditer(text))
    return next((text[:cut].rstrip(",") for cut in cuts if _can_end_at(text, cut)), text)


def _can_end_at(text: str, end: int) -> bool:
    """Whether enough is left, with no code span, bracket, quote or markup left open."""
    kept = text[:end]
    prose = "".join(split_code_spans(kept)[::2])
    is_closed = "`" not in prose and prose.count("(") == prose.count(")") and prose.count('"') % 2 == 0
    return is_closed and len(kept.split()) >= _FEWEST_WORDS and not _MARKUP.search(prose)


def _scoped(point: str, member: Candidate, area: str) -> str:
    scope = member.change.scope or ""
    is_said = term_key(scope) in term_key(point) or (area and term_key(area) in term_key(scope))
    first, _, rest = point.partition(" ")
    if first in (area, f"{area}'s") and rest and not is_common(rest.split()[0].lower()):
        point = rest  # The bullet's lead-in has just said it.
    return point if is_said else f"{point} ({escape(scope)})"


def _join(points: Sequence[str], unsaid: int, terms: Terms) -> str:
    more = [f"{unsaid} more {'change' if unsaid == 1 else 'changes'}"] if unsaid else []
    verb = points[0].partition(" ")[0]
    objects = [point.removeprefix(f"{verb} ") for point in points]
    if (
        len(points) > 1
        and verb in _SHARED_VERBS
        and all(point.startswith(f"{verb} ") for point in points)
        and not any(map(_LIST_LIKE.search, objects))
    ):
        comma = "," if len(objects) > 2 or len(objects[0].split()) > _FEWEST_WORDS else ""
        listed = f"{verb} {', '.join(objects[:-1])}{comma} and {objects[-1]}"
        return "; and ".join([listed, *more])
    clauses = [points[0], *(_continuing(point, terms) for point in points[1:])]
    return "; and ".join(["; ".join(clauses), *more])


def _continuing(point: str, terms: Terms) -> str:
    """In mid-sentence an ordinary word loses its capital. Any other may be a name, and keeps it."""
    first = point.partition(" ")[0]
    return first.lower() + point[len(first) :] if first[1:].islower() and terms.is_ordinary(first) else point
