"""What can be asked of GitHub, and what it answers."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Topic = Literal["pull_requests", "commits", "closers", "merges"]
"""The name of a field of `Answers`."""


class Question(NamedTuple):
    topic: Topic
    key: int | str


@dataclass(frozen=True, slots=True, kw_only=True)
class PullRequest:
    number: int
    title: str
    body: str
    """As written, template comments included."""
    author: str | None
    """The login, with `[bot]` for an app. None for a deleted account."""
    merged: bool
    merge_commit: str | None
    """None until it is merged, and for a moment after."""
    base_branch: str
    head_branch: str
    labels: tuple[str, ...]
    closes: tuple[int, ...]
    """The issues of the same repository that it closes."""


@dataclass(frozen=True, slots=True)
class CommitLinks:
    login: str | None = None
    """The account that owns the author's address."""
    numbers: tuple[int, ...] = ()
    """The repository's merged pull requests that hold the commit."""


@dataclass(frozen=True, slots=True)
class Answers:
    """A key that is absent was not asked, or not answered."""

    pull_requests: dict[int, PullRequest | Literal["issue", "unused"]] = field(default_factory=dict)
    commits: dict[str, CommitLinks] = field(default_factory=dict)
    closers: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """By issue: the merged pull requests that close it."""
    merges: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By login: the merge commits of that author's earliest pull requests."""

    def pull_request(self, number: int | None) -> PullRequest | None:
        found = self.pull_requests.get(number or 0)
        return found if isinstance(found, PullRequest) else None

    def __contains__(self, question: Question) -> bool:
        return question.key in getattr(self, question.topic)

    def __getitem__(self, question: Question) -> Any:
        return getattr(self, question.topic)[question.key]

    def __setitem__(self, question: Question, answer: Any) -> None:
        getattr(self, question.topic)[question.key] = answer
