"""The next release as it would be with one more change in it, by the steps that `draft` takes."""

from collections.abc import Sequence
from dataclasses import replace

from relnotes.history.baseline import unreleased_candidates
from relnotes.history.branches import branch_line
from relnotes.history.landings import group_landings
from relnotes.history.pull_requests import Describer
from relnotes.history.reconcile import reconcile
from relnotes.history.references import split_number
from relnotes.issues.releases import upcoming
from relnotes.model.draft import Draft
from relnotes.model.history import Corrections, Entry, Harvest, Landing, ReleaseRange
from relnotes.previewing.proposal import UNNUMBERED, Proposal, as_landing
from relnotes.workflows.curation import add_text, apply_rulings
from relnotes.workflows.curation_files import curation_for
from relnotes.workflows.draft import classify
from relnotes.workflows.github import add_pull_requests, github_session
from relnotes.workflows.harvest import harvest, with_evidence
from relnotes.workflows.project import Project


def trial_merge(
    project: Project, proposal: Proposal, title: str, labels: Sequence[str], number: int | None
) -> tuple[Draft, Landing]:
    """The draft, without the parts that no single change's line depends on; and the change as it landed."""
    release_range = _next_release(project, proposal)
    curation = curation_for(project, release_range)
    around = _surroundings(project, proposal, release_range)
    bare, trailing = split_number(title, project.spellings.slug)
    others = (*around.landed, *around.baseline, *around.upstream)
    # A number that ends the title is the original's if that has landed, and otherwise the change's own.
    if trailing and number in (None, trailing) and all(other.number != trailing for other in others):
        title, number = bare, trailing
    landing = _described(project, proposal, as_landing(proposal, title, number or UNNUMBERED), labels)

    if proposal.commits:
        around = with_evidence(project, around._replace(landed=(*around.landed, landing)))
        around = around._replace(landed=around.landed[:-1])
    found = around._replace(landed=(*around.landed, landing))
    entries = _reconciled(project, found, landing, release_range, curation.corrections)
    drafted = apply_rulings(project, classify(project, release_range, entries, ()), curation)
    return add_text(project, drafted, curation), landing


def _next_release(project: Project, proposal: Proposal) -> ReleaseRange:
    """On a release branch that is its next version, whose notes may have a patch's shape."""
    line = branch_line(proposal.base_branch, project.family)
    latest = next(iter(unreleased_candidates(line, project.tags())), None)
    version = upcoming(latest, line, (), project.family) if line else None
    baseline = project.repository.tag_points([latest.name]).get(latest.name) if latest else None
    return ReleaseRange(version, False, proposal.base, baseline, proposal.base_branch, project.family)


def _surroundings(project: Project, proposal: Proposal, release_range: ReleaseRange) -> Harvest:
    """From git alone: asking GitHub about every unreleased change, for every preview, would cost too much."""
    found, default = harvest(project, release_range.baseline, proposal.base), project.default_branch
    if found.upstream or not default or proposal.base_branch in (None, default.name):
        return found
    # With nothing of its own yet, a release branch was given no place to look for originals.
    commits = project.log.between(default.sha, proposal.base.sha)
    upstream = tuple(group_landings(commits, default.sha, project.spellings))
    return with_evidence(project, found._replace(upstream=upstream))


def _described(project: Project, proposal: Proposal, landing: Landing, labels: Sequence[str]) -> Landing:
    if proposal.pull:
        describer = Describer(github_session(project).answers, project.spellings, project.categories.bots)
        merged = replace(proposal.pull, title=landing.title, merge_commit=landing.sha)
        landing = describer.described(landing, merged)
    return landing._replace(labels=tuple(dict.fromkeys((*landing.labels, *labels))))


def _reconciled(
    project: Project, found: Harvest, landing: Landing, release_range: ReleaseRange, corrections: Corrections
) -> list[Entry]:
    """A backport or a re-landing inherits labels and a note, so GitHub is asked about its origin."""
    baseline = release_range.baseline.name if release_range.baseline else ""
    entries = reconcile(found, project.spellings, baseline, corrections)
    ours = [entry for entry in entries if entry.landing is landing]
    origins = [entry.restores.landing if entry.restores else entry.source for entry in ours]
    if not any(origins):
        return entries
    asked = add_pull_requests(project, Harvest(tuple(filter(None, origins))))
    known = {each.sha: each for each in asked.landed}

    def updated(side: Sequence[Landing]) -> tuple[Landing, ...]:
        return tuple(known.get(each.sha, each) for each in side)

    found = found._replace(
        landed=updated(found.landed),
        baseline=updated(found.baseline),
        upstream=updated(found.upstream),
        cited=updated(found.cited),
    )
    return reconcile(found, project.spellings, baseline, corrections)
