"""Asking many questions in few requests, and getting what can be got when requests fail."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import sleep
from typing import Any

from relnotes.errors import GitHubError
from relnotes.forges.github.client import Client
from relnotes.forges.github.faults import ClosingIssuesError, NoAnswerError, words_of
from relnotes.forges.github.queries import Cursors, Node, build_query, next_pages, read_answer, with_page
from relnotes.model.pull_requests import Answers, Question

log = logging.getLogger(__name__)

BATCH_SIZE = 100
_ATTEMPTS_EACH = 2
# Enough to halve a full batch down to one question and pass over it.
_MAX_FAILURES_IN_A_ROW = 10
_MAX_SECONDS_FAILING = 60
_SUCCESSES_TO_GROW = 8
_MAX_PAGES = 20
_MISSHAPEN = "GitHub's reply had an unexpected shape"
_TOO_HEAVY = ("something went wrong", "timeout", "timed out", "resource limit", "node limit")


@dataclass(frozen=True, slots=True)
class Outcome:
    answers: Answers = field(default_factory=Answers)
    failures: dict[Question, GitHubError] = field(default_factory=dict)
    """A question that is here and answered too was answered in part."""


@dataclass(slots=True)
class _Task:
    question: Question
    node: Node | None = None
    cursors: Cursors = field(default_factory=dict)
    attempts: int = 0
    pages: int = 0


class Batches:
    """Remembers, from one call to the next, the size that works and whether GitHub is out of reach."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._slug = client.slug
        self._size = BATCH_SIZE
        self._successes = 0
        self._failures = 0
        self._seconds_failing = 0.0
        self._stopped: GitHubError | None = None

    def ask(self, questions: Sequence[Question]) -> Outcome:
        outcome = Outcome()
        queue = deque(map(_Task, questions))
        try:
            while queue and not self._stopped:
                _report_progress(len(questions) - len(queue), len(questions))
                batch = [queue.popleft() for _ in range(min(self._size, len(queue)))]
                queue.extendleft(reversed(self._attempt(batch, outcome)))
        finally:
            _report_progress(len(questions), len(questions))
        if self._stopped:
            outcome.failures.update((task.question, self._stopped) for task in queue)
        return outcome

    def _attempt(self, batch: list[_Task], outcome: Outcome) -> list[_Task]:
        """Returns the tasks that are not finished."""
        started = time.monotonic()
        try:
            asked = [(task.question, task.cursors) for task in batch]
            unfinished = self._read(self._client.query_once(*build_query(self._slug, asked)), batch, outcome)
        except NoAnswerError as error:
            return self._back_off(batch, outcome, error, time.monotonic() - started)
        except GitHubError as error:
            self._stopped = error
            return batch
        self._failures, self._seconds_failing = 0, 0
        self._successes += 1
        if self._successes % _SUCCESSES_TO_GROW == 0:
            self._size = min(2 * self._size, BATCH_SIZE)
        return unfinished

    def _back_off(
        self, batch: list[_Task], outcome: Outcome, error: GitHubError, seconds: float
    ) -> list[_Task]:
        self._failures += 1
        self._seconds_failing += seconds
        if self._failures >= _MAX_FAILURES_IN_A_ROW or self._seconds_failing >= _MAX_SECONDS_FAILING:
            self._stopped = error
            return batch
        if len(batch) == 1 and not _may_retry(batch[0], outcome, error):
            # This one question was the trouble, and not the size.
            self._size = BATCH_SIZE
            return []
        self._halve(batch)
        log.debug("GitHub: %s; asking for %d at a time", error.message, self._size)
        sleep(min(0.05 * 2**self._failures, 1))
        return batch

    def _halve(self, batch: list[_Task]) -> None:
        self._size = max(len(batch) // 2, 1)
        self._successes = 0

    def _read(self, reply: dict[str, Any], batch: list[_Task], outcome: Outcome) -> list[_Task]:
        try:
            # Of a question's errors, the first of the gravest counts.
            said = sorted(reply.get("errors") or (), key=_is_about_closing_issues)
            errors = {_alias(error): error for error in reversed(said)}
            nodes = self._nodes(reply.get("data") or {}, errors)
            slug = str(nodes["nameWithOwner"])
        except (AttributeError, KeyError, TypeError):
            raise NoAnswerError(_MISSHAPEN) from None
        # A search knows a repository that has moved only by its new name.
        searched_old_name = slug.lower() != self._slug.lower()
        self._slug = slug

        unfinished, too_heavy = [], []
        for place, task in enumerate(batch):
            node = nodes.get(f"q{place}")
            error = errors.get(f"q{place}") or (None if node else errors.get(None))
            if error and error.get("type") == "NOT_FOUND" and not node:
                error = None
            elif not error and f"q{place}" not in nodes:
                error = {"type": "UNANSWERED"}
            if searched_old_name and task.question.topic == "merges":
                unfinished.append(task)
            elif error and _is_too_heavy(error):
                too_heavy.append(task)
            elif not self._settle(task, node, error, outcome):
                unfinished.append(task)
        if len(too_heavy) == len(batch):
            raise NoAnswerError("GitHub found the query too heavy")
        if too_heavy:
            self._halve(batch)
        return too_heavy + unfinished

    def _nodes(self, data: Node, errors: dict[str | None, Node]) -> Node:
        """The reply by alias. Raises where it holds no repository at all."""
        if repository := data.get("repository"):
            return data | dict(repository)
        error = errors.get(None)
        if error is None or _is_too_heavy(error):
            said = self._client.quote(error or next(iter(errors.values()), None))
            raise NoAnswerError(f"GitHub said: {said}")
        if error.get("type") == "NOT_FOUND":
            raise GitHubError(
                f"GitHub has no repository {self._slug} that this token can see",
                hint="If it is private, the token needs read access; if the name is wrong, set GITHUB_REPOSITORY.",
            )
        raise GitHubError(f"GitHub said: {self._client.quote(error)}")

    def _settle(self, task: _Task, node: Node | None, error: Node | None, outcome: Outcome) -> bool:
        """Whether the task is finished, with an answer or without."""
        kind = ClosingIssuesError if node and error and _is_about_closing_issues(error) else GitHubError
        fault = kind(f"GitHub said: {self._client.quote(error)}") if error else None
        if fault and error and error.get("type") != "FORBIDDEN" and _may_retry(task, outcome, fault):
            return False
        if fault:
            outcome.failures[task.question] = fault
        try:
            if node or (task.cursors and not fault):
                task.node = with_page(task.node, node or {}, task.cursors) if task.node else node
            if task.node or not fault:
                outcome.answers[task.question] = read_answer(task.question, task.node, self._slug)
            task.cursors = next_pages(task.question, task.node, self._slug) if task.node and not fault else {}
        except (AttributeError, KeyError, TypeError, ValueError):
            outcome.failures.setdefault(task.question, GitHubError(_MISSHAPEN))
            return True
        task.pages += 1
        if task.cursors and task.pages >= _MAX_PAGES:
            outcome.failures[task.question] = GitHubError(f"the answer runs to more than {_MAX_PAGES} pages")
            return True
        return not task.cursors


def _may_retry(task: _Task, outcome: Outcome, error: GitHubError) -> bool:
    task.attempts += 1
    if task.attempts >= _ATTEMPTS_EACH:
        outcome.failures[task.question] = error
    return task.attempts < _ATTEMPTS_EACH


def _alias(error: Node) -> str | None:
    """The question that an error is about; None for one about the whole query."""
    path = error.get("path") or ()
    return next((step for step in path[:2] if str(step)[:1] == "q" and str(step)[1:].isdigit()), None)


def _is_about_closing_issues(error: Node) -> bool:
    return "closingIssuesReferences" in (error.get("path") or ())


def _is_too_heavy(error: Node) -> bool:
    return any(words in words_of(error) for words in _TOO_HEAVY)


def _report_progress(done: int, total: int) -> None:
    log.info("Reading from GitHub", extra={"progress": (done, total)})
