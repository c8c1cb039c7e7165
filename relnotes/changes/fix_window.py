"""The part of history in which pull requests are traced."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from relnotes.errors import GitError
from relnotes.git import ancestry
from relnotes.history.fingerprints import own_commits
from relnotes.history.landings import group_landings
from relnotes.history.pull_requests import joined
from relnotes.model.history import Commit, Delta, Landing
from relnotes.project.project import Project


class Window:
    """All that some tips reach, down to where the given commits begin."""

    def __init__(self, project: Project, tips: Sequence[str], commits: Sequence[Commit]) -> None:
        self._project, git = project, project.repository.git
        self._tips = list(dict.fromkeys((*tips, *(commit.sha for commit in commits))))
        self._bits = {tip: 1 << place for place, tip in enumerate(self._tips)}
        parents = [commit.parents[0] for commit in commits if commit.parents]
        self._floor = ancestry.common_ancestor(git, parents) if len(parents) == len(commits) else None
        self._reached = ancestry.reach(git, self._tips, self._floor)

    def is_on_default(self, landing: Landing) -> bool:
        default = self._project.default_branch
        return default is not None and self.reaches(default.sha, landing.sha)

    def may_carry(self, landing: Landing, fix: Landing) -> bool:
        """Whether it is on another line: some tip has it and lacks the fix, and it is no ancestor of that."""
        ours, theirs = self._reached[landing.sha], self._reached[fix.sha]
        return bool(ours & ~theirs) and not ours & self._bits.get(fix.sha, 0)

    def reaches(self, tip: str, sha: str) -> bool:
        return bool(self._reached[sha] & self._bits[tip])

    def landings(self, unmarked: Mapping[int, Sequence[str]]) -> list[Landing]:
        """Each commit lands with the first tip that reaches it, as it did in that release's notes.

        `unmarked` has the commits, last first, of pull requests whose number no message gives.
        """
        commits = self._project.log.lookup(self._reached)
        by_tip: dict[int, dict[str, Commit]] = defaultdict(dict)
        for sha in self._reached:
            by_tip[self._first_tip(sha)][sha] = commits[sha]
        found = {
            landing.sha: landing
            for place in sorted(by_tip)
            for landing in group_landings(by_tip[place], self._tips[place], self._project.spellings)
        }
        for number, shas in unmarked.items():
            if shas[0] in found:
                earlier = [found.pop(sha) for sha in reversed(shas[1:]) if sha in found]
                found[shas[0]] = joined([*earlier, found[shas[0]]])._replace(number=number)
        return list((found | self._merges_back(found)).values())

    def _first_tip(self, sha: str) -> int:
        bits = self._reached[sha]
        return (bits & -bits).bit_length() - 1

    def _merges_back(self, landings: Mapping[str, Landing]) -> dict[str, Landing]:
        """Each merge of an earlier release, with the landings that it brought in and might have discarded."""
        merges = {
            sha: parents[:2]
            for sha, landing in landings.items()
            if len(parents := landing.commits[0].parents) > 1
            and parents[1] in self._reached
            and self._first_tip(parents[1]) < self._first_tip(sha)
        }
        if not merges:
            return {}
        sides = [parent for parents in merges.values() for parent in parents]
        reached = ancestry.reach(self._project.repository.git, sides, self._floor)
        # Of a merge's two bits, only its second parent's is set.
        return {
            sha: landings[sha]._replace(
                nested=tuple(s for s in landings if reached.get(s, 0) >> 2 * at & 3 == 2)
            )
            for at, sha in enumerate(merges)
        }

    def deltas_near(self, seeds: Sequence[Landing], landings: Sequence[Landing]) -> dict[str, Delta]:
        """What each commit changed, for those that touch a file of the seeds."""
        log, repository = self._project.log, self._project.repository
        try:
            own = log.deltas(commit for seed in seeds for commit in own_commits(seed))
            paths = (path for delta in own.values() for path in delta.paths)
            near = set(ancestry.touching(repository.git, paths, self._tips, self._floor))
            return log.deltas(c for landing in landings for c in own_commits(landing) if c.sha in near)
        except GitError:
            if not repository.is_partial:
                raise
            return {}  # `with_evidence` warns of it.

    def group_by_reach(
        self, tips: Sequence[str], landings: Sequence[Landing]
    ) -> dict[frozenset[str], list[str]]:
        """Tips that reach the same of these landings, and so share an answer."""
        groups = defaultdict(list)
        for tip in tips:
            groups[frozenset(each.sha for each in landings if self.reaches(tip, each.sha))].append(tip)
        return groups
