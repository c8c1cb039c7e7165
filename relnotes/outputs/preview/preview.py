"""What a branch, a pull request or just a title will add to the notes."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from relnotes.changes.locate import release_holding
from relnotes.errors import InputError
from relnotes.forges.github.actions import add_step_summary, read_event
from relnotes.history.landings import read_landing
from relnotes.limits import MAX_PR_NUMBER
from relnotes.model.draft import Draft
from relnotes.model.history import Landing
from relnotes.model.pull_requests import PullRequest
from relnotes.outputs.preview.branches import branch_proposal, current_pull_request, pull_request_proposal
from relnotes.outputs.preview.comment import with_comment
from relnotes.outputs.preview.entries import other_notes, preview_entries
from relnotes.outputs.preview.findings import branch_findings
from relnotes.outputs.preview.proposal import UNNUMBERED, Proposal, first_subject
from relnotes.outputs.preview.records import Preview
from relnotes.outputs.preview.report import as_markdown
from relnotes.outputs.preview.trial_merge import trial_merge
from relnotes.project.project import PathLike, Project, as_many
from relnotes.release.draft import draft_version
from relnotes.release.trusted_files import project_at

log = logging.getLogger(__name__)


def preview(
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    base: str | None = None,
    head: str | None = None,
    pr: int | None = None,
    title: str | None = None,
    labels: Sequence[str] = (),
    preset: str | None = None,
    template: PathLike | None = None,
    comment: bool = False,
    dry_run: bool = False,
    package: str | None = None,
) -> Preview:
    """Preview the current branch, or pull request `pr`; in GitHub Actions, by default the event's.

    `title` replaces its title, and `labels` add to its own. With `comment`, and for an Actions event,
    settings and templates are the base branch's unless `config` names others.
    """
    if title is not None and not title.strip():
        raise InputError("the title is empty")
    if pr is not None and not 0 < pr < MAX_PR_NUMBER:
        raise InputError(f"{pr} is not a pull request's number")
    project = Project(repo, config=config, offline=offline, preset=preset, package=package)
    project.repository.require_history()
    event = read_event(project.environment)
    number = pr or event.pull_request
    if number == event.pull_request:
        base = base or event.base_branch
    if comment and not number:
        raise InputError("there is no pull request to comment on", hint="Name it with --pr.")

    if number and config is None and (comment or event.pull_request):
        project = project_at(
            repo, base or project.github.pull_request(number).base_branch, offline=offline, preset=preset
        )
        project.package = None if package is None else project.packages_at().require(package)
    result = preview_in(
        project, number, base=base, head=head, title=title, labels=as_many(labels), template=template
    )
    if not comment:
        return result
    result, refusal = with_comment(project, result, dry_run=dry_run)
    if refusal and not add_step_summary(project.environment, as_markdown(result)):
        raise refusal
    return result


def preview_in(
    project: Project,
    number: int | None,
    *,
    base: str | None = None,
    head: str | None = None,
    title: str | None = None,
    labels: Sequence[str] = (),
    template: PathLike | None = None,
) -> Preview:
    pull = current_pull_request(project, number) if number else None
    if number and not title and not labels and (merged := _as_merged(project, number, pull, base)):
        drafted, landing, proposal = merged
    else:
        if number and not pull and not title:
            pull = project.github.pull_request(number)
        proposal = (
            pull_request_proposal(project, pull, base, head)
            if pull
            else branch_proposal(project, base, head, has_title=bool(title))
        )
        title = title or (pull.title if pull else _title_of(proposal))
        drafted, landing = trial_merge(project, proposal, title, labels, number)
    number = None if landing.number == UNNUMBERED else landing.number
    entries = preview_entries(project, drafted, landing, template)
    result = Preview(
        title=landing.title,
        number=number,
        base=proposal.base.name,
        version=drafted.range.name,
        entries=entries,
        other_notes=other_notes(drafted, landing, entries),
    )
    result = branch_findings(project, result, proposal, landing.closes)
    return replace(result, warnings=(*drafted.release.warnings, *project.take_warnings()))


def _title_of(proposal: Proposal) -> str:
    title = first_subject(proposal.commits)
    if title is None:
        raise InputError(
            f"this branch has no commits that {proposal.base.name} lacks",
            hint="Commit the change, or try a title with --title, or name a pull request with --pr.",
        )
    if proposal.commits[1:]:
        log.info(
            "The branch has %d commits, and the first gives the title. Try another with --title.",
            len(proposal.commits),
        )
    return title


def _as_merged(
    project: Project, number: int, pull: PullRequest | None, base: str | None
) -> tuple[Draft, Landing, Proposal] | None:
    """A pull request that has landed needs no trial: it is in a release's draft."""
    if pull and not pull.merged:
        return None
    branch = base or (pull.base_branch if pull else None) or _branch_that_landed(project, number)
    version = release_holding(project, (pull and pull.merge_commit) or str(number))
    tip = None if version or not branch else project.repository.branch_tip(branch)
    if not version and not tip:
        return None
    drafted = draft_version(project, version, to_ref=tip.ref if tip else None, api=False)
    landings = (each for trace in drafted.traces for each in (trace.landing, *trace.repeats))
    landing = next((each for each in landings if each.number == number), None)
    if landing is None:
        return None
    oldest = landing.commits[1 if landing.rebased else 0]
    head = project.repository.resolve(landing.sha)
    fork = project.repository.resolve(oldest.parents[0]) if oldest.parents else None
    onto = fork or head._replace(name=drafted.range.base_branch or drafted.range.name)
    return drafted, landing, Proposal(base=onto, base_branch=branch, head=head, fork=fork)


def _branch_that_landed(project: Project, number: int) -> str | None:
    current = project.repository.current_branch
    for tip in filter(None, (project.default_branch, project.repository.branch_tip(current or ""))):
        commits = project.log.mentioning([number], [tip.sha]).values()
        if any(read_landing(commit, project.spellings).number == number for commit in commits):
            return tip.name
    return None
