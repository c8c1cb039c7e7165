"""A history that is read once and then answered from memory, for work on every release at a time."""

import heapq
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from relnotes.git.commits import CommitLog
from relnotes.git.process import as_input
from relnotes.git.raw_diffs import RAW_DIFF, parse_delta, split_diffs
from relnotes.git.repository import Repository
from relnotes.model.history import Commit, Delta, Point

_DIFFS_AHEAD = 500
# An original lands before its backport. Without a horizon, every old patch release would be compared
# with all that the default branch has gained since.
_HORIZON_SECONDS = 90 * 86_400
_HORIZON_COMMITS = 30


class WholeHistory(CommitLog):
    """Answers only for the commits that `tips` reach."""

    def __init__(self, repository: Repository, tips: Sequence[str]) -> None:
        super().__init__(repository)
        self._commits = self._read(tips, "--topo-order")
        self._order = list(self._commits.values())
        self._places = {sha: place for place, sha in enumerate(self._commits)}
        self._mainlines: dict[str, tuple[set[str], list[Commit], list[int]]] = {}
        self._unparsed: dict[str, bytes] = {}

    @classmethod
    @contextmanager
    def reading(cls, repository: Repository, tips: Sequence[str]) -> Iterator["WholeHistory"]:
        """The history, which outlives the block. Meanwhile git diffs as many commits as it can, newest first."""
        commits = ("rev-list", "--no-merges", "--stdin")
        with repository.git.running(commits, RAW_DIFF, stdin=as_input(tips)) as output:
            history = cls(repository, tips)
            yield history
            # The last may be cut short. Whatever git did not reach, or failed on, is asked for when needed.
            history._unparsed = dict(split_diffs(output.so_far())[:-1])

    def __len__(self) -> int:
        return len(self._order)

    def between(self, head: str, *excluded: str) -> dict[str, Commit]:
        # Children come before their parents, so a commit's colour is final when it is taken from the queue.
        is_wanted = {self._places[head]: True} | {self._places[sha]: False for sha in excluded}
        queue = sorted(is_wanted)
        waiting = sum(is_wanted.values())
        found = {}
        while waiting:
            place = heapq.heappop(queue)
            commit, wanted = self._order[place], is_wanted[place]
            if wanted:
                found[commit.sha] = commit
                waiting -= 1
            for parent in map(self._places.__getitem__, commit.parents):
                if parent not in is_wanted:
                    is_wanted[parent] = wanted
                    waiting += wanted
                    heapq.heappush(queue, parent)
                elif is_wanted[parent] and not wanted:
                    is_wanted[parent] = False
                    waiting -= 1
        return found

    def recent(self, tip: str, count: int) -> list[Commit]:
        line = [self._commits[tip]]
        while line[-1].parents and len(line) < count:
            line.append(self._commits[line[-1].parents[0]])
        return line

    def ancestors_among(self, shas: Iterable[str], head: str) -> set[str]:
        return {sha for sha in shas if not self.between(sha, head)}

    def upstream_tip(self, head: Point, default: str) -> str | None:
        if default not in self._mainlines:
            line = self.recent(default, len(self))[::-1]
            # One commit with a wrong date must not hide those after it.
            times = list(accumulate((commit.time for commit in reversed(line)), min))[::-1]
            self._mainlines[default] = {commit.sha for commit in line}, line, times
        shas, line, times = self._mainlines[default]
        if head.sha in shas:
            return None
        end = min(bisect(times, head.time + _HORIZON_SECONDS), bisect(times, head.time) + _HORIZON_COMMITS)
        return line[end - 1].sha if end else None

    def deltas(self, commits: Iterable[Commit]) -> dict[str, Delta]:
        """Reads on into older commits, which the next releases will ask for."""
        commits = list(commits)
        self._deltas.update(
            (c.sha, parse_delta(self._unparsed.pop(c.sha))) for c in commits if c.sha in self._unparsed
        )
        unread = [self._places[c.sha] for c in commits if c.sha not in self._deltas and c.sha in self._places]
        if unread:
            older = self._order[max(unread) : max(unread) + _DIFFS_AHEAD]
            super().deltas([*commits, *(commit for commit in older if commit.sha not in self._unparsed)])
        return super().deltas(commits)
