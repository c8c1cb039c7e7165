"""Which change a note describes. The commit that added it is only the last resort."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from typing import TypeVar

from relnotes.features.author_notes.span import Found, Span
from relnotes.formats.titles import is_release_title
from relnotes.history.references import closed_issues
from relnotes.model.history import Trace

K = TypeVar("K")

_MENTION = re.compile(r"(?:#|gh-|/pull/|/issues/)([0-9]{1,9})\b", re.IGNORECASE)
_ABOUT_NOTES = re.compile(
    r"(?i)(?:^|\b(?:add|updat|writ|miss|prepar|edit|clean|polish|docs?|chore)\w*+:? (?:\S++ ){0,2})"
    r"(?:change ?(?:log|note)|changesets?(?: for|$)|news|fragment|release.?note)"
)


def is_about_notes(title: str) -> bool:
    return bool(_ABOUT_NOTES.search(title))


class Owners:
    def __init__(
        self,
        span: Span,
        found: Sequence[Found],
        is_note: Callable[[str], bool],
        noise: Collection[int],
        slug: str | None,
    ) -> None:
        """`noise` are the places of the changes that a noise rule matched."""
        self._span, self._traces, self._is_note, self._noise = span, span.traces, is_note, noise
        self._slug = slug
        self._has_work = cache(self._does_work)
        self._closed = cache(lambda place: _closed(span.traces[place], slug))
        self._mentioned = cache(lambda place: _mentioned(span.traces[place]))
        self._by_number = self._index(lambda trace: trace.numbers)
        files = {
            (each.added_by, each.entry.file, each.entry.source == "changelog" and each.entry.line)
            for each in found
        }
        self._added = Counter(place for sha, *_ in files for place in span.holders.get(sha or "", ()))
        self._lent = Counter(each.added_by for each in found if each.is_borrowed)

    def of(self, found: Found) -> list[int]:
        """Places among the span's traces. None at all for an orphan."""
        entry = found.entry
        named = [place for number in entry.numbers for place in self._by_number.get(number, ())]
        if found.is_borrowed:
            places = named or self._lenders(found)
            return [place for place in places if self._traces[place].source]
        adders = self._adders(found)
        workers = [place for place in adders if self._has_work(place)]
        # Where issues are numbered apart from merge requests, the same number may name one of each.
        if named and not any(set(entry.numbers) <= self._closed(place) for place in workers):
            return self._relanded(named)
        if entry.commit and (places := self._of_commit(entry.commit)):
            return self._relanded(places)
        if workers:
            return self._relanded(workers)
        return self._relanded(self._described(found, adders))

    def _lenders(self, found: Found) -> list[int]:
        """Among several lines of an original, one that cites other work is catching up on that."""
        places, numbers = self._by_commit.get(found.added_by or "", []), set(found.entry.numbers)
        if numbers and self._lent[found.added_by] > 1:
            return [place for place in places if numbers & self._mentioned(place)]
        return places

    def _of_commit(self, start: str) -> list[int]:
        at = bisect_left(self._shas, start)
        return next((self._by_commit[sha] for sha in self._shas[at : at + 1] if sha.startswith(start)), [])

    def _adders(self, found: Found) -> list[int]:
        sha = found.added_by or ""
        places = self._span.holders.get(sha) or self._by_commit.get(sha, [])
        if len(places) < 2:
            return places
        # A batch of backports: the note came with one of the originals.
        bringers = [place for place in places if found.entry.file in self._traces[place].paths]
        numbers = set(found.entry.numbers)
        closers = [place for place in places if numbers & self._mentioned(place)]
        return next((each for each in (bringers, closers) if len(each) == 1), [])

    def _described(self, found: Found, adders: list[int]) -> list[int]:
        """The change that a note is about, where it came later and by itself."""
        for index in (self._by_closed, self._by_mention):
            for number in found.entry.numbers:
                if places := [place for place in index.get(number, ()) if self._has_work(place)]:
                    return places[-1:]
        written = _MENTION.findall(found.entry.text) if found.entry.source == "changelog" else []
        if places := self._named(set(map(int, written))):
            return places
        for adder in (adder for adder in adders if self._added[adder] == 1):
            trace = self._traces[adder]
            if places := self._named(set(map(int, _MENTION.findall(trace.title))) or _mentioned(trace)):
                return places
            if not is_about_notes(trace.title) and not is_release_title(trace.title):
                return [adder]
        return []

    def _named(self, numbers: set[int]) -> list[int]:
        places = {place for n in numbers for place in self._by_number.get(n, ()) if self._has_work(place)}
        return list(places) if len(places) == 1 else []

    def _does_work(self, place: int) -> bool:
        trace = self._traces[place]
        is_many = self._added[place] > 1
        if is_release_title(trace.title) and (is_many or place in self._noise):
            return False
        return not all(map(self._is_note, trace.landing.paths)) and not (
            self._added[place] > 3 and is_about_notes(trace.title)
        )

    def _relanded(self, places: Sequence[int]) -> list[int]:
        """A change that was reverted and landed again keeps its note."""
        again = [self._restorers.get(self._traces[place].landing.sha, place) for place in places]
        return list(dict.fromkeys(again))

    @cached_property
    def _restorers(self) -> dict[str, int]:
        restorers = {}
        for place, trace in enumerate(self._traces):
            earlier = trace.restores
            while earlier:
                restorers[earlier.landing.sha], earlier = place, earlier.restores
        return restorers

    @cached_property
    def _by_commit(self) -> dict[str, list[int]]:
        return self._index(lambda t: {c.sha for c in (*t.commits, *(t.source.commits if t.source else ()))})

    @cached_property
    def _shas(self) -> list[str]:
        return sorted(self._by_commit)

    @cached_property
    def _by_closed(self) -> dict[int, list[int]]:
        return self._index(lambda trace: _closed(trace, self._slug))

    @cached_property
    def _by_mention(self) -> dict[int, list[int]]:
        return self._index(lambda trace: set(map(int, _MENTION.findall(trace.title))))

    def _index(self, keys: Callable[[Trace], Collection[K]]) -> dict[K, list[int]]:
        index = defaultdict(list)
        for place, trace in enumerate(self._traces):
            for key in keys(trace):
                index[key].append(place)
        return dict(index)


def _said(trace: Trace) -> str:
    return "\n".join((trace.title, trace.body, *(() if trace.in_batch else (c.body for c in trace.commits))))


def _closed(trace: Trace, slug: str | None) -> set[int]:
    return {*(trace.source or trace.landing).closes, *closed_issues(_said(trace), slug)}


def _mentioned(trace: Trace) -> set[int]:
    return set(map(int, _MENTION.findall(_said(trace))))
