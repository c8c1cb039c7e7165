"""Where tracing a pull request starts: the commits that landed it."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from relnotes.git import ancestry
from relnotes.history.branches import branch_release
from relnotes.history.landings import mainline, read_landing
from relnotes.history.relatives import landings_of
from relnotes.model.history import Commit, Landing
from relnotes.model.pull_requests import Question
from relnotes.project.project import Project

# GitHub will not rebase-merge more.
_MAX_REBASED_COMMITS = 100


def find_commits(
    project: Project, numbers: Collection[int], tips: Sequence[str], likely_after: str | None
) -> tuple[list[Commit], dict[int, list[str]]]:
    """The commits that landed the pull requests, or that backport one which this clone lacks.

    Also, for each that only GitHub could place, its commits' shas, last first.
    """
    repository, spellings = project.repository, project.spellings
    found: list[Landing] = []

    def search(revisions: Sequence[str]) -> None:
        commits = project.log.mentioning(unseen(), revisions)
        found.extend(read_landing(commit, spellings) for commit in commits.values())

    def unseen() -> set[int]:
        return set(numbers) - {landing.number for landing in found}

    search([*tips, f"^{likely_after}"] if likely_after else tips)
    if unseen():
        # It may be older than the issue, or have landed on another release line.
        tags = repository.tag_points(tag.name for tag in project.tags()).values()
        branches = (branch for branch in repository.branches if branch_release(branch.name, project.family))
        others = [*(tag.sha for tag in tags), *(branch.sha for branch in branches)]
        search([*others, likely_after] if likely_after else [*others, *(f"^{tip}" for tip in tips)])
    placed = _placed_by_github(project, unseen())
    commits = [each.commits[0] for number in numbers for each in landings_of(number, found, spellings)]
    commits += [commit for run in placed.values() for commit in run]
    return commits, {number: [commit.sha for commit in run] for number, run in placed.items()}


def _placed_by_github(project: Project, numbers: Collection[int]) -> dict[int, list[Commit]]:
    """A rebase merge, or a squash whose message was edited, leaves no number in git."""
    answers = project.github.answers_to([Question("pull_requests", number) for number in sorted(numbers)])
    pulls = filter(None, map(answers.pull_request, numbers))
    ends = {pull.number: pull.merge_commit for pull in pulls if pull.merged and pull.merge_commit}
    in_clone = project.log.lookup(ends.values())
    runs = {
        number: _unnumbered_run(project, in_clone[sha]) for number, sha in ends.items() if sha in in_clone
    }
    links = project.github.answers_to(
        [Question("commits", c.sha) for run in runs.values() for c in run[1:]]
    ).commits
    return {
        number: [last, *(c for c in earlier if c.sha in links and number in links[c.sha].numbers)]
        for number, (last, *earlier) in runs.items()
    }


def _unnumbered_run(project: Project, last: Commit) -> list[Commit]:
    """A commit, and those before it that could have come in the same rebase merge."""
    if len(last.parents) != 1:
        return [last]
    shas = ancestry.first_parents(project.repository.git, last.parents[0], _MAX_REBASED_COMMITS)
    earlier = reversed(mainline(project.log.lookup(shas), last.parents[0]))
    spellings = project.spellings
    return [last, *takewhile(lambda c: len(c.parents) < 2 and not read_landing(c, spellings).number, earlier)]
