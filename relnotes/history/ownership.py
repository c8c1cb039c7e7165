"""Which pull request a landing really is. The number in a commit's subject is only a lead."""

from collections.abc import Collection, Sequence

from relnotes.history.index import LandingIndex
from relnotes.history.likeness import gist, similar
from relnotes.history.spellings import Spellings
from relnotes.model.history import Landing
from relnotes.model.pull_requests import Answers, PullRequest


class Ownership:
    def __init__(self, answers: Answers, known: LandingIndex, spellings: Spellings) -> None:
        """`known` holds every landing that git has shown."""
        self._answers = answers
        self._known = known
        self._spellings = spellings

    def needs_links(self, landing: Landing) -> bool:
        """Whether it has no number, or one that GitHub has not borne out."""
        if landing.number is None:
            return True
        return landing.number in self._answers.pull_requests and not self._by_number(landing)

    def owners(self, side: Sequence[Landing], chosen: Collection[str]) -> dict[str, PullRequest]:
        """By sha, the pull request of each chosen landing of one line of history, where it has one."""
        places = {commit.sha: place for place, landing in enumerate(side) for commit in landing.commits}
        owners = {}
        for place, landing in enumerate(side):
            if landing.sha not in chosen:
                continue
            owner = self._by_number(landing)
            if not owner and self.needs_links(landing):
                owner = self._by_links(place, side, places) or self._just_merged(landing)
            if owner:
                owners[landing.sha] = owner
        for owner in list(owners.values()):
            if owner.merge_commit in places:
                owners.setdefault(side[places[owner.merge_commit]].sha, owner)
        return owners

    def _by_number(self, landing: Landing) -> PullRequest | None:
        cited = self._answers.pull_request(landing.number)
        if cited is None:
            return None
        if any(commit.sha == cited.merge_commit for commit in landing.commits):
            return cited
        same_branch = cited.merged and landing.branch and landing.branch == cited.head_branch
        return cited if same_branch or self._is_copy(landing, cited) else None

    def _is_copy(self, landing: Landing, cited: PullRequest) -> bool:
        """A pick, or a bot's own way of merging. The pull request may have been retitled since."""
        found = self._known.holding(cited.merge_commit) if cited.merge_commit else None
        original = found[1] if found else None
        if original and any(twin is original for _, twin in self._known.twins(landing.sha)):
            return True
        title = self._spellings.unwrap(landing.title)[0]
        shares_files = original and not set(original.paths).isdisjoint(landing.paths)
        for written in (cited.title, *([original.title] if original else [])):
            other = self._spellings.unwrap(written)[0]
            alike = gist(title) == gist(other) or (shares_files and similar(title, other))
            if alike and self._spellings.undo_depth(title) == self._spellings.undo_depth(other):
                return True
        return False

    def _by_links(self, place: int, side: Sequence[Landing], places: dict[str, int]) -> PullRequest | None:
        """GitHub also links a commit to a pull request that merely carried its whole branch elsewhere."""
        sha = side[place].sha
        links = self._answers.commits.get(sha)
        fitting = []
        for linked in filter(None, map(self._answers.pull_request, links.numbers if links else ())):
            if linked.merge_commit is None:
                fitting.append((len(side), linked.number, linked))
            elif (end := places.get(linked.merge_commit, -1)) >= place:
                is_rebase = len(side[end].commits[0].parents) < 2
                if end == place or is_rebase or (sha in side[end].nested and not _is_a_sync(side[end], side)):
                    fitting.append((end, linked.number, linked))
        return min(fitting)[2] if fitting else None

    def _just_merged(self, landing: Landing) -> PullRequest | None:
        cited = self._answers.pull_request(landing.number)
        return cited if cited and cited.merged and cited.merge_commit is None else None


def _is_a_sync(merge: Landing, side: Sequence[Landing]) -> bool:
    """Whether a merge brings in other pull requests, beside which a direct commit is a change of its own."""
    nested = set(merge.nested)
    return any(landing.number for landing in side if landing.sha in nested)
