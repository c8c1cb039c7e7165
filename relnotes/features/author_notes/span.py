"""A range as the readers of notes see it: its commits in order, each with the changes that it is part of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from relnotes.features.author_notes.entries import Entry
from relnotes.history.landings import mainline
from relnotes.model.history import Commit, ReleaseRange, Trace


class Found(NamedTuple):
    """An entry, with what history says of it."""

    entry: Entry
    added_by: str | None
    """The commit that first held it. None where only a merge did."""
    is_published: bool = False
    """The baseline's own notes had it."""
    is_borrowed: bool = False
    """It is on the default branch alone, so it can only be a backport's."""


class Span:
    def __init__(self, release_range: ReleaseRange, traces: Sequence[Trace], tip: str) -> None:
        """`tip` has the newest text: the range's head, or a previewed branch's."""
        self.range, self.traces, self.tip = release_range, traces, tip
        self._commits = {c.sha: c for trace in traces for c in trace.commits if c.sha.strip("0")}
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        """For a commit, the places among `traces` of its changes. A batch of backports has several."""
        for place, trace in enumerate(traces):
            for commit in trace.commits:
                self.holders[commit.sha].append(place)

    def trace_of(self, sha: str) -> Trace:
        return self.traces[self.holders[sha][0]]

    @cached_property
    def shas(self) -> list[str]:
        """Each after its parents. No merge is among them, as its diff repeats what it merged."""
        return [commit.sha for commit in self._parents_first() if len(commit.parents) < 2]

    def _parents_first(self) -> Iterator[Commit]:
        unseen = dict(self._commits)
        stack = [(sha, False) for sha in (*unseen, self.tip, self.range.head.sha)]
        while stack:
            sha, is_ready = stack.pop()
            if is_ready:
                yield self._commits[sha]
            elif commit := unseen.pop(sha, None):
                stack += [(sha, True), *((parent, False) for parent in reversed(commit.parents))]

    @cached_property
    def fork(self) -> str | None:
        """Where the baseline's line and this one parted."""
        line = mainline(self._commits, self.range.head.sha)
        return next(iter(line[0].parents), None) if line else self.range.head.sha

    @cached_property
    def backports(self) -> list[Trace]:
        return [trace for trace in self.traces if trace.source and trace.status == "listed"]
