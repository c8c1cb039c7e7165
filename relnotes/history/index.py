"""Finding landings by number, sha or patch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property

from relnotes.history.diffs import file_name
from relnotes.history.likeness import gist
from relnotes.model.history import SHORT_SHA, Landing


class LandingIndex:
    """Each table is built when it is first asked, which in most ranges is never."""

    def __init__(self, landings: Iterable[Landing], fingerprints: Mapping[str, frozenset[str]]) -> None:
        self._landings = list(landings)
        self._fingerprints = fingerprints

    def __len__(self) -> int:
        return len(self._landings)

    @cached_property
    def _by_number(self) -> dict[int | None, list[Landing]]:
        table = defaultdict(list)
        for landing in self._landings:
            table[landing.number].append(landing)
        return table

    @cached_property
    def _by_sha(self) -> dict[str, list[tuple[str, Landing]]]:
        return self._commits_by(lambda sha: (sha[:SHORT_SHA],))

    @cached_property
    def _by_mark(self) -> dict[str, list[tuple[str, Landing]]]:
        return self._commits_by(lambda sha: self._fingerprints.get(sha, ()))

    @cached_property
    def _by_gist(self) -> dict[str, list[Landing]]:
        table = defaultdict(list)
        for landing in self._landings:
            table[gist(landing.title)].append(landing)
        return table

    @cached_property
    def _by_file_name(self) -> dict[str, list[int]]:
        table = defaultdict(list)
        for place, landing in enumerate(self._landings):
            for path in () if landing.only_merges else landing.paths:
                table[file_name(path)].append(place)
        return table

    def _commits_by(self, keys: Callable[[str], Iterable[str]]) -> dict[str, list[tuple[str, Landing]]]:
        table = defaultdict(list)
        for landing in self._landings:
            for commit in landing.commits:
                for key in keys(commit.sha):
                    table[key].append((commit.sha, landing))
        return table

    def numbered(self, number: int) -> list[Landing]:
        return self._by_number.get(number, [])

    def titled(self, title: str) -> list[Landing]:
        return self._by_gist.get(gist(title), [])

    def touching(self, names: Iterable[str]) -> list[Landing]:
        """Those that change a file of one of these names, oldest first."""
        places = {place for name in names for place in self._by_file_name.get(name, ())}
        return [self._landings[place] for place in sorted(places)]

    def named(self, names: Iterable[tuple[str, Hashable]]) -> list[Landing]:
        """The landings that a revert names, by sha, number or the gist of a title."""
        found: dict[int | str, Landing] = {}
        for kind, name in sorted(names, key=repr):
            if isinstance(name, int):
                landings = self.numbered(name)
            elif kind == "sha":
                landings = [held[1]] if (held := self.holding(str(name))) else []
            else:
                landings = self._by_gist.get(str(name), [])
            found.update((landing.number or landing.sha, landing) for landing in landings[-1:])
        return list(found.values())

    def holding(self, sha: str) -> tuple[str, Landing] | None:
        """The full sha and the landing of a commit."""
        return next(
            (found for found in self._by_sha.get(sha[:SHORT_SHA], ()) if found[0].startswith(sha)), None
        )

    def twins(self, sha: str) -> list[tuple[str, Landing]]:
        """The other commits that make the same change as this one, each with its landing."""
        if sha not in self._fingerprints:
            return []
        marks = sorted(self._fingerprints[sha])
        return [found for mark in marks for found in self._by_mark.get(mark, ()) if found[0] != sha]
