"""The identity graph: which traces, on either side of a range, are one change or its undoing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from relnotes.history.chains import Chain, Line
from relnotes.history.fingerprints import parts
from relnotes.history.likeness import gist, similar
from relnotes.model.history import Trace


class Step(NamedTuple):
    place: int
    trace: Trace
    applies: bool
    """False where it undoes the change."""


class Identity(NamedTuple):
    """One change. Whichever of its steps comes first applies it, even if that is a revert of something older."""

    ours: list[Step]
    theirs: list[Step]
    """On the baseline's branch."""


class _Graph:
    """Disjoint sets, in which each node also knows whether it is the opposite of its root."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, tuple[Hashable, bool]] = {}

    def root(self, node: Hashable) -> tuple[Hashable, bool]:
        start, flipped = node, False
        while node in self._parents:
            node, flips = self._parents[node]
            flipped ^= flips
        if start != node:
            self._parents[start] = (node, flipped)
        return node, flipped

    def join(self, one: Hashable, other: Hashable, *, opposite: bool) -> None:
        (root, flipped), (other_root, other_flipped) = self.root(one), self.root(other)
        if root != other_root:
            self._parents[root] = (other_root, flipped ^ other_flipped ^ opposite)


def identities(ours: Line, theirs: Line, fingerprints: Mapping[str, frozenset[str]]) -> list[Identity]:
    graph, names = _Graph(), _Names(ours, theirs, fingerprints)
    for line in (ours, theirs):
        uses = Counter(place for chain in line.chains for place in chain.members)
        for chain in line.chains:
            for step, place in enumerate(chain.members):
                # A revert of several changes does not make them one.
                if uses[place] == 1 or step == 0:
                    for name in names.of(line.traces[place], on_baseline=line is theirs):
                        graph.join(name, id(chain), opposite=step % 2 == 1)
            for name in sorted(chain.undoes, key=repr):
                graph.join(name, id(chain), opposite=True)

    found: dict[Hashable, tuple[bool, Identity]] = {}
    for line in (ours, theirs):
        for chain in line.chains:
            root, flipped = graph.root(id(chain))
            first, identity = found.setdefault(root, (flipped, Identity([], [])))
            side = identity.theirs if line is theirs else identity.ours
            side += _steps(chain, line.traces, applies=flipped == first)
    return [
        Identity(*(sorted(side, key=lambda step: step.place) for side in each)) for _, each in found.values()
    ]


def _steps(chain: Chain, traces: Sequence[Trace], *, applies: bool) -> list[Step]:
    return [Step(place, traces[place], applies == (at % 2 == 0)) for at, place in enumerate(chain.members)]


class _Names:
    """Two traces that share a name are one change."""

    def __init__(self, ours: Line, theirs: Line, fingerprints: Mapping[str, frozenset[str]]) -> None:
        self._fingerprints = fingerprints
        self._cited: set[Hashable] = {trace.original for line in (ours, theirs) for trace in line.traces}
        self._cited |= {
            n for line in (ours, theirs) for c in line.chains for kind, n in c.undoes if kind == "pr"
        }
        self._on_both = self._marks_of(ours) & self._marks_of(theirs)
        self._uses = Counter(trace.number for trace in ours.traces)
        self._held: dict[int | None, list[Trace]] = defaultdict(list)
        for trace in theirs.traces:
            if trace.number and not trace.in_batch and not trace.partial:
                self._held[trace.number].append(trace)

    def _marks_of(self, line: Line) -> set[str]:
        return {mark for trace in line.traces for mark in self._fingerprints.get(trace.landing.sha, ())}

    def of(self, trace: Trace, *, on_baseline: bool) -> Iterator[Hashable]:
        if trace.landing.only_merges:
            return
        # A rebase merge is named by one of its commits, which is not the whole of it.
        whole = trace.source.sha if trace.source and trace.partial and on_baseline else None
        yield from (("sha", sha) for sha in trace.picked if sha != whole)
        is_whole_landing = not trace.in_batch or not (trace.source or trace.original)
        if is_whole_landing:
            yield from self._of_landing(trace, on_baseline=on_baseline)
        # The baseline does not hold a pull request by holding some of its commits.
        if trace.partial and on_baseline:
            return
        if trace.source and trace.source.sha:
            yield "sha", trace.source.sha
        if trace.original:
            yield "revert" if trace.is_revert else "pr", trace.original

    def _of_landing(self, trace: Trace, *, on_baseline: bool) -> Iterator[Hashable]:
        landing, title = trace.landing, gist(trace.title)
        yield "sha", landing.sha
        if on_baseline and not trace.in_batch:
            yield from (("sha", commit.sha) for commit in parts(landing))
        for mark in () if trace.partial and on_baseline else sorted(self._fingerprints.get(landing.sha, ())):
            yield ("mark", mark) if mark in self._on_both else ("mark", mark, title)
        if not trace.number or (trace.partial and on_baseline and not trace.original):
            return
        kind = "revert" if trace.is_revert else "pr"
        # A trailing (#N) may be an issue that several commits cite.
        yield (kind, trace.number) if trace.number in self._cited else (kind, trace.number, title)
        for held in () if on_baseline else self._held.get(trace.number, ()):
            if held.is_revert == trace.is_revert and self._is_one_pull_request(trace, held):
                yield "sha", held.landing.sha

    def _is_one_pull_request(self, trace: Trace, held: Trace) -> bool:
        if trace.original and held.original:
            return False
        shares_files = not set(trace.paths).isdisjoint(held.paths)
        return similar(trace.title, held.title) or (shares_files and self._uses[trace.number] == 1)
