"""Adding what GitHub knows to what git has shown."""

from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from relnotes.errors import InputError
from relnotes.limits import MAX_PR_NUMBER
from relnotes.model.history import Harvest
from relnotes.model.pull_requests import Answers, PullRequest, Question
from relnotes.workflows.github_session import INCOMPLETE, GitHubSession
from relnotes.workflows.project import Project

if TYPE_CHECKING:
    from relnotes.sources.github.client import Client

# Each answer can raise a further question: a commit's pull request, then the original that its body names.
_MAX_ROUNDS = 8
# Fewer unknown numbers than this may be slips of the pen.
_MANY_UNKNOWN = 3

_sessions: WeakKeyDictionary[Project, GitHubSession] = WeakKeyDictionary()


def github_session(project: Project) -> GitHubSession:
    if project not in _sessions:
        _sessions[project] = GitHubSession(project.remote, project.environment, offline=project.offline)
    return _sessions[project]


def github_client(project: Project) -> "Client":
    """The client for the project's repository. An `InputError` says why there can be none."""
    return github_session(project).client


def add_pull_requests(project: Project, harvest: Harvest) -> Harvest:
    """The harvest with its pull requests' titles, bodies, labels and logins. Git still decides what is in it."""
    if not harvest.landed:
        return harvest
    session = github_session(project)
    if not session.is_usable:
        session.explain_absence()
        return harvest

    from relnotes.history.enrichment import Enrichment

    enrichment = Enrichment(harvest, session.answers, project.spellings, project.categories.bots)
    for _ in range(_MAX_ROUNDS):
        if not session.ask(enrichment.questions):
            break
        enrichment.refresh()
    if not session.draws_on_github(enrichment.questions):
        session.explain_absence()
        return harvest
    project.warn_all(session.warnings(enrichment.questions))
    if project.remote and _is_another_repository(harvest, session.answers):
        project.warn(
            INCOMPLETE,
            f"{project.remote.slug} has none of this range's pull requests, so only git was read. "
            "If it is a fork, add a remote named upstream, or set GITHUB_REPOSITORY",
        )
        return harvest
    return enrichment.harvest(in_clone=project.log.lookup(enrichment.outside_commits()))


def pull_request(project: Project, number: int) -> PullRequest:
    """One pull request, merged, open or closed. Offline, it is as the cache last saw it."""
    if not 0 < number <= MAX_PR_NUMBER:
        raise InputError(f"{number} is not a pull request's number")
    session, question = github_session(project), Question("pull_requests", number)
    if not session.is_usable:
        github_client(project)  # Raises, with the reason.
    session.ask([question])
    if question in session.failures:
        raise session.failures[question]
    if found := session.answers.pull_request(number):
        return found
    is_issue = session.answers[question] == "issue"
    raise InputError(
        f"#{number} is an issue, not a pull request" if is_issue else f"there is no pull request #{number}"
    )


def closing_pull_requests(project: Project, issue_numbers: Iterable[int]) -> dict[int, tuple[int, ...]]:
    """By issue, the merged pull requests that close it. Empty where git is the only source."""
    numbers = sorted({number for number in issue_numbers if 0 < number <= MAX_PR_NUMBER})
    closers = ask_github(project, [Question("closers", number) for number in numbers]).closers
    return {number: closers[number] for number in numbers if number in closers}


def ask_github(project: Project, questions: list[Question]) -> Answers:
    """The run's answers, with these among them. Those that could not be had are warned of."""
    session = github_session(project)
    if questions and session.is_usable:
        session.ask(questions)
        if session.answers.pull_requests or session.draws_on_github(questions):
            project.warn_all(session.warnings(questions))
    return session.answers


def _is_another_repository(harvest: Harvest, answers: Answers) -> bool:
    numbers = {landing.number for landing in harvest.landed if landing.number}
    links = (answers.commits.get(landing.sha) for landing in harvest.landed)
    return (
        len(numbers) >= _MANY_UNKNOWN
        and all(answers.pull_requests.get(number) == "unused" for number in numbers)
        and not any(link and link.numbers for link in links)
    )
