"""Tracing pull requests through many releases at once.

History is read once, from just below the oldest of them. Only the landings that could be a pick or a
revert of one are compared, or asked about on GitHub.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from relnotes.changes.fix_search import find_commits
from relnotes.changes.fix_window import Window
from relnotes.changes.harvest import diffs_of, warn_of_missing_files, with_evidence
from relnotes.changes.pull_requests import add_pull_requests
from relnotes.history.diffs import Diffs
from relnotes.history.presence import Presence, presence, seen_in_trees
from relnotes.history.relatives import RelatedLandings, carriers
from relnotes.model.history import Corrections, Delta, Harvest, Landing
from relnotes.project.project import Project


@dataclass(frozen=True, slots=True)
class Reach:
    landing: Landing
    """Where the pull request landed, or failing that its first backport."""
    at: Mapping[str, Presence]
    """By the sha of each commit asked about."""


def trace_fixes(
    project: Project,
    numbers: Collection[int],
    shas: Sequence[str],
    rulings: Corrections,
    *,
    likely_after: str | None = None,
) -> dict[int, Reach]:
    """Where each pull request is in force. One that no commit here landed is left out.

    `shas` go from the lowest release to the highest. `likely_after` is a commit to search above first.
    """
    if not numbers or not shas:
        return {}
    tips = [*shas, *([project.default_branch.sha] if project.default_branch else [])]
    commits, unmarked = find_commits(project, numbers, tips, likely_after)
    if not commits:
        return {}
    window = Window(project, tips, commits)
    evidence, nearby = _evidence(project, window, window.landings(unmarked), numbers, rulings)
    relatives = RelatedLandings(evidence.landed, project.spellings, rulings)
    diffs = Diffs(evidence.deltas, evidence.contents, evidence.bookkeeping)
    # One reading serves every comparison below.
    diffs.read(
        edit
        for each in evidence.landed
        if each.sha in nearby.related
        for edit in diffs.substance(diffs.of(each))
    )
    fixes: dict[int, Landing] = {}
    told: dict[tuple[int, str], Presence] = {}
    for number in numbers:
        if seeds := relatives.seeds(number, prefer=window.is_on_default):
            fixes[number] = seeds[0]
            related = relatives.bearing_on(seeds, evidence.deltas, nearby.carriers.get(number, ()))
            for inside, alike in window.group_by_reach(shas, related).items():
                outside = (landing for landing in related if landing.sha not in inside)
                landed = tuple(landing for landing in related if landing.sha in inside)
                sides = evidence._replace(landed=landed, upstream=(*outside, *evidence.upstream))
                answer = presence(number, seeds[0], sides, project.spellings, rulings)
                told.update(((number, sha), answer) for sha in alike)
    # A person's ruling outranks the trees.
    ruled = {*rulings.originals, *rulings.reverts, *rulings.shipped}
    for others in (*rulings.originals.values(), *rulings.reverts.values()):
        ruled.update(map(str, others))
    open_to_doubt = {key: answer for key, answer in told.items() if str(key[0]) not in ruled}
    told |= seen_in_trees(open_to_doubt, diffs, nearby.touching, window.reaches)
    warn_of_missing_files(project)
    return {number: Reach(fix, {sha: told[number, sha] for sha in shas}) for number, fix in fixes.items()}


class _Nearby(NamedTuple):
    """What else changed the files of the pull requests. The keys and items are shas."""

    touching: Mapping[str, Delta]
    carriers: Mapping[int, Collection[str]]
    """For each pull request, the landings that have half of its lines."""
    related: Collection[str]


def _evidence(
    project: Project,
    window: Window,
    landings: Sequence[Landing],
    numbers: Collection[int],
    rulings: Corrections,
) -> tuple[Harvest, _Nearby]:
    """A harvest whose `landed` are those landings, of any line, that may bear on the pull requests."""
    relatives = RelatedLandings(landings, project.spellings, rulings)
    groups = {n: seeds for n in sorted(numbers) if (seeds := relatives.seeds(n, prefer=window.is_on_default))}
    fixes = tuple({seed.sha: seed for group in groups.values() for seed in group}.values())
    deltas = window.deltas_near(fixes, landings)
    diffs = diffs_of(project, deltas)
    edits = {number: diffs.of(group[0]) for number, group in groups.items()}
    carrying = carriers(edits, landings, diffs, lambda each, n: window.may_carry(each, groups[n][0]))
    related = {
        each.sha for n, group in groups.items() for each in relatives.bearing_on(group, deltas, carrying[n])
    }
    wanted = set(related)
    with_github = bool(fixes) and project.github.is_usable
    if with_github:
        # A backport may name its original only in its pull request.
        start = min(seed.commits[0].time for seed in fixes)
        wanted |= {
            each.sha for each in landings if each.commits[0].time >= start and not window.is_on_default(each)
        }
    compared = with_evidence(project, Harvest(fixes, tuple(each for each in landings if each.sha in wanted)))
    found = compared._replace(landed=compared.baseline, baseline=())
    return add_pull_requests(project, found) if with_github else found, _Nearby(deltas, carrying, related)
