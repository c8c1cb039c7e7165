"""Finding what a branch or a pull request proposes to merge, and where."""

from dataclasses import replace

from relnotes.changes.ranges import resolve_ref
from relnotes.errors import GitHubError, InputError
from relnotes.forges.github.actions import read_event
from relnotes.forges.github.proposals import changed_files, head_commit
from relnotes.forges.github.session import INCOMPLETE
from relnotes.git.refs import pushed_branch
from relnotes.git.trees import diff_trees
from relnotes.history.branches import branch_release
from relnotes.history.references import closed_issues
from relnotes.model.history import Point
from relnotes.model.pull_requests import PullRequest
from relnotes.outputs.preview.proposal import Proposal
from relnotes.project.project import Project


def branch_proposal(project: Project, base: str | None, head: str | None, *, has_title: bool) -> Proposal:
    repository = project.repository
    tip, current = repository.resolve(head or "HEAD"), repository.current_branch
    if head:
        local = (branch.name for branch in repository.branches if not branch.remote and branch.ref == head)
        current = next(local, None)
    name = base or (current if current and branch_release(current, project.family) else None)
    if name is None:
        if project.default_branch is None:
            raise InputError("cannot tell which branch this one starts from", hint="Name it with --base.")
        name = project.default_branch.name
    proposal = _onto(project, name)
    if name == current and not has_title and (pushed := pushed_branch(repository, name)):
        # On the base branch itself, what is new is what has not been pushed.
        proposal = replace(proposal, base=repository.resolve(pushed.sha)._replace(name=name))
    proposal = _with_commits(project, proposal, tip)
    if base is None and proposal.commits:
        lines = (branch.name for branch in repository.branches if branch_release(branch.name, project.family))
        if holders := repository.branches_holding(proposal.commits[0].sha, lines) - {name}:
            line = max(holders)
            project.warn("other-base", f"this branch starts from {line}, not {name}. Add --base {line}")
    return proposal


def current_pull_request(project: Project, number: int) -> PullRequest | None:
    """As GitHub has it now; where GitHub cannot be asked, as the Actions event has it, if it does."""
    told = read_event(project.environment).pull
    if told and told.number == number:
        told = replace(told, closes=closed_issues(told.body, project.spellings.slug))
    else:
        told = None
    if project.offline or not project.github.token:
        return told
    try:
        return project.github.pull_request(number)
    except GitHubError as error:
        if not told:
            raise
        project.warn(INCOMPLETE, f"#{number} is shown as it was when this run was started: {error.message}")
        return told


def pull_request_proposal(
    project: Project, pull: PullRequest, base: str | None, head: str | None
) -> Proposal:
    proposal = replace(_onto(project, base or pull.base_branch), pull=pull)
    tip = project.repository.resolve(head) if head else _head_of(project, pull)
    if tip:
        return _with_commits(project, proposal, tip)
    project.warn(
        "branch-not-fetched",
        f"this clone lacks the commits of #{pull.number}, so its pins, perf entries and co-authors are unknown. "
        f"Run `git fetch origin pull/{pull.number}/head`",
    )
    try:
        return replace(proposal, paths=changed_files(project.github.client, pull.number))
    except (GitHubError, InputError) as error:
        project.warn(
            "unreadable-paths", f"the files that #{pull.number} changes are unknown: {error.message}"
        )
        return proposal


def _onto(project: Project, name: str) -> Proposal:
    repository = project.repository
    point = (
        repository.resolve(tip.sha) if (tip := repository.branch_tip(name)) else resolve_ref(project, name)
    )
    return Proposal(base=point._replace(name=name), base_branch=repository.branch_named(name))


def _head_of(project: Project, pull: PullRequest) -> Point | None:
    repository = project.repository
    sha: str | None
    try:
        sha = head_commit(project.github.client, pull.number)
    except (GitHubError, InputError):
        event = read_event(project.environment)
        sha = event.head_commit if event.pull_request == pull.number else None
    if sha is None:
        # A fork's branch may be called `main`, which here is another branch.
        shared = (pull.base_branch, project.default_branch and project.default_branch.name)
        tip = None if pull.head_branch in shared else repository.branch_tip(pull.head_branch)
        return repository.resolve(tip.sha) if tip else None
    return repository.resolve(sha) if sha.isalnum() and project.log.lookup([sha]) else None


def _with_commits(project: Project, proposal: Proposal, tip: Point) -> Proposal:
    repository = project.repository
    sha = repository.merge_base(proposal.base.sha, tip.sha)
    if sha is None:
        raise InputError(
            f"this branch has no commit in common with {proposal.base.name}",
            hint="Name its base with --base.",
        )
    if sha == tip.sha:
        return proposal
    found = project.log.between(tip.sha, proposal.base.sha).values()
    diff = diff_trees(repository, [(sha, tip.sha)])[0]
    return replace(
        proposal,
        head=tip,
        fork=repository.resolve(sha),
        commits=tuple(commit for commit in reversed(found) if len(commit.parents) < 2),
        paths=tuple(sorted(diff.before | diff.after)),
    )
