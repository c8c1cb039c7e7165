"""The ways that a request fails, told apart by what a caller may do next."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from relnotes.errors import GitHubError


class NoAnswerError(GitHubError):
    """A time-out, a 5xx, or a reply that cannot be read. A read may be repeated; a write may have happened."""


class ClosingIssuesError(GitHubError):
    """A pull request was read, all but the issues that it closes."""


class RefusedError(GitHubError):
    """GitHub said no, and nothing was changed."""

    def __init__(self, message: str, *, status: int, data: Any = None, hint: str | None = None) -> None:
        super().__init__(message, hint=hint)
        self.status = status
        self.data = data

    @property
    def objections(self) -> list[dict[str, Any]]:
        """What a 422 says is wrong."""
        return errors_in(self.data)


def errors_in(reply: Any) -> list[dict[str, Any]]:
    found = reply.get("errors") if isinstance(reply, dict) else None
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def words_of(error: dict[str, Any]) -> str:
    """Its type and its message, to search for a cause that GitHub may name in either."""
    return f"{error.get('type')} {error.get('message')}".lower().replace("_", " ")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Around code that picks a reply apart."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError):
        raise NoAnswerError(f"GitHub sent something other than {what}") from None
