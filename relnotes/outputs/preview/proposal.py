"""A branch, seen as the one change that merging it would land."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from relnotes.formats.titles import one_line
from relnotes.history.references import closed_issues
from relnotes.limits import MAX_BODY_CHARS, MAX_PR_NUMBER
from relnotes.model.history import Commit, Landing, Person, Point
from relnotes.model.pull_requests import PullRequest

UNNUMBERED = MAX_PR_NUMBER
"""Stands in for the number of a pull request that has not been opened."""

_AFTERTHOUGHT = re.compile(r"(?:fixup|squash|amend)! ")


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    base: Point
    base_branch: str | None
    head: Point | None = None
    """None where there is no branch yet, or the clone lacks it."""
    fork: Point | None = None
    commits: tuple[Commit, ...] = ()
    """Oldest first, without merges."""
    paths: tuple[str, ...] = ()
    pull: PullRequest | None = None


def first_subject(commits: Sequence[Commit]) -> str | None:
    """What a branch is about: the later commits mostly mend the first."""
    subjects = [commit.subject for commit in commits]
    return min(subjects, key=lambda subject: bool(_AFTERTHOUGHT.match(subject)), default=None)


def as_landing(proposal: Proposal, title: str, number: int, slug: str | None) -> Landing:
    """With the message that GitHub would give its squash."""
    commits = proposal.commits or (_stand_in(proposal.pull),)
    messages = (f"* {commit.subject}\n\n{commit.body}".strip() for commit in commits)
    body = (commits[0].body if len(commits) == 1 else "\n\n".join(messages))[:MAX_BODY_CHARS]
    return Landing(
        commits=(commits[-1], *commits[:-1]),
        number=number,
        title=one_line(title),
        body=body,
        authors=tuple(dict.fromkeys(p for commit in commits for p in (commit.author, *commit.co_authors))),
        rebased=len(commits) > 1,
        paths=proposal.paths,
        closes=closed_issues(f"{title}\n{body}", slug),
    )


def _stand_in(pull: PullRequest | None) -> Commit:
    author = Person(pull.author or "ghost", login=pull.author) if pull else Person("you")
    return Commit("0" * 40, (), author, (), "", "")
