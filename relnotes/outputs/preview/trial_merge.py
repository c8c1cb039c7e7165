"""The next release as it would be with one more change in it, by the steps that `draft` takes."""

from collections.abc import Sequence
from dataclasses import replace

from relnotes.changes.harvest import harvest, with_evidence
from relnotes.changes.packages import package_at
from relnotes.changes.pull_requests import add_pull_requests
from relnotes.changes.ranges import stated_ends
from relnotes.errors import InputError
from relnotes.features.curation.apply import add_text, curated_changes
from relnotes.features.curation.files import curation_for
from relnotes.features.known_issues.releases import upcoming
from relnotes.history.baseline import unreleased_candidates
from relnotes.history.branches import branch_line
from relnotes.history.landings import group_landings
from relnotes.history.pull_requests import Describer
from relnotes.history.reconcile import reconcile
from relnotes.history.references import split_number
from relnotes.model.draft import Draft
from relnotes.model.history import Corrections, Harvest, Landing, ReleaseRange
from relnotes.outputs.preview.proposal import UNNUMBERED, Proposal, as_landing
from relnotes.project.project import Project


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
    landing = as_landing(proposal, title, number or UNNUMBERED, project.spellings.slug)
    landing = _described(project, proposal, landing, labels)

    if proposal.commits:
        around = with_evidence(project, around._replace(landed=(*around.landed, landing)))
        around = around._replace(landed=around.landed[:-1])
    found = around._replace(landed=(*around.landed, landing), head=None)
    found = _with_origin(project, found, landing, curation.corrections)
    if (package := release_range.package) and not any(map(package.holds, landing.paths)):
        raise InputError(f"this branch changes no file of {package.name}", hint="Leave out --package.")
    drafted = curated_changes(project, release_range, curation, found=found)
    return add_text(project, drafted, curation), landing


def _next_release(project: Project, proposal: Proposal) -> ReleaseRange:
    """On a release branch that is its next version, whose notes may have a patch's shape."""
    line = branch_line(proposal.base_branch, project.family)
    latest = next(iter(unreleased_candidates(line, project.tags())), None)
    version = upcoming(latest, line, (), project.family) if line else None
    baseline, _ = stated_ends(project, version)
    if latest and not baseline:
        baseline = project.repository.tag_points([latest.name]).get(latest.name)
    # A title alone has no files by which to tell whose it is.
    package = package_at(project, None, proposal.head or proposal.base) if proposal.paths else None
    return ReleaseRange(
        version, False, proposal.base, baseline, proposal.base_branch, project.family, package
    )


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
        describer = Describer(project.github.answers, project.spellings, project.categories.bots)
        merged = replace(proposal.pull, title=landing.title, merge_commit=landing.sha)
        landing = describer.described(landing, merged)
    return landing._replace(labels=tuple(dict.fromkeys((*landing.labels, *labels))))


def _with_origin(project: Project, found: Harvest, landing: Landing, corrections: Corrections) -> Harvest:
    """A backport or a re-landing inherits labels and a note, so GitHub is asked about its origin."""
    traces = reconcile(found, project.spellings, "", corrections)
    ours = [trace for trace in traces if trace.landing is landing]
    origins = [trace.restores.landing if trace.restores else trace.source for trace in ours]
    if not any(origins):
        return found
    asked = add_pull_requests(project, Harvest(tuple(filter(None, origins))))
    known = {each.sha: each for each in asked.landed}

    def updated(side: Sequence[Landing]) -> tuple[Landing, ...]:
        return tuple(known.get(each.sha, each) for each in side)

    return found._replace(
        landed=updated(found.landed),
        baseline=updated(found.baseline),
        upstream=updated(found.upstream),
        cited=updated(found.cited),
    )
