"""Finding landings by number, sha or patch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from relnotes.model.history import SHORT_SHA, Landing


class LandingIndex:
    def __init__(self, landings: Iterable[Landing], fingerprints: Mapping[str, frozenset[str]]) -> None:
        self._fingerprints = fingerprints
        self._by_number: dict[int, list[Landing]] = defaultdict(list)
        self._by_sha: dict[str, list[tuple[str, Landing]]] = defaultdict(list)
        self._by_mark: dict[str, list[tuple[str, Landing]]] = defaultdict(list)
        for landing in landings:
            if landing.number:
                self._by_number[landing.number].append(landing)
            for commit in landing.commits:
                self._by_sha[commit.sha[:SHORT_SHA]].append((commit.sha, landing))
                for mark in fingerprints.get(commit.sha, ()):
                    self._by_mark[mark].append((commit.sha, landing))

    def numbered(self, number: int) -> list[Landing]:
        return self._by_number.get(number, [])

    def holding(self, sha: str) -> tuple[str, Landing] | None:
        """The full sha and the landing of a commit."""
        return next(
            (found for found in self._by_sha.get(sha[:SHORT_SHA], ()) if found[0].startswith(sha)), None
        )

    def twins(self, sha: str) -> list[tuple[str, Landing]]:
        """The other commits that make the same change as this one, each with its landing."""
        marks = sorted(self._fingerprints.get(sha, ()))
        return [found for mark in marks for found in self._by_mark.get(mark, ()) if found[0] != sha]
