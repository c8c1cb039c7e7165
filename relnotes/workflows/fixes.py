"""Tracing pull requests through many releases at once."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from relnotes.errors import GitError
from relnotes.history.fingerprints import own_commits
from relnotes.history.landings import group_landings, read_landing
from relnotes.history.presence import (
    Presence,
    bearing_on,
    landings_of,
    names_in,
    presence,
    with_originals,
)
from relnotes.model.history import Commit, Corrections, Delta, Harvest, Landing
from relnotes.sources import ancestry
from relnotes.workflows.harvest import with_evidence
from relnotes.workflows.project import Project


@dataclass(frozen=True, slots=True)
class Trace:
    landing: Landing
    """Where the pull request landed, or failing that its first backport."""
    at: Mapping[str, Presence]
    """By the sha of each commit asked about."""


def trace_fixes(
    project: Project, numbers: Collection[int], shas: Sequence[str], *, likely_after: str | None = None
) -> dict[int, Trace]:
    """Where each pull request is in force. One that no commit here landed is left out.

    `shas` go from the lowest release to the highest. `likely_after` is a commit to search above first.
    """
    if not numbers or not shas:
        return {}
    default = project.default_branch
    tips = list(dict.fromkeys((*shas, *([default.sha] if default else []))))
    first_commits = _first_commits(project, set(numbers), tips, likely_after)
    if not first_commits:
        return {}
    git, spellings = project.repository.git, project.spellings
    parents = [commit.parents[0] for commit in first_commits if commit.parents]
    floor = ancestry.common_ancestor(git, parents) if len(parents) == len(first_commits) else None
    reached = ancestry.reach(git, tips, floor)
    landings = _landings(project, reached, tips)
    cited = {landing.sha: names_in(landing) for landing in landings}

    on_default = 1 << tips.index(default.sha) if default else 0
    seeds: dict[int, list[Landing]] = {}
    for number in sorted(numbers):
        candidates = (each for each in landings if each.number == number or str(number) in cited[each.sha])
        if found := landings_of(number, candidates, spellings):
            fix = next((landing for landing in found if reached[landing.sha] & on_default), found[0])
            seeds[number] = with_originals(fix, landings, spellings)
    deltas = _deltas_near(
        project, [seed for group in seeds.values() for seed in group], landings, tips, floor
    )

    related = {n: bearing_on(group, landings, cited, deltas, spellings) for n, group in seeds.items()}
    wanted = {landing.sha for group in related.values() for landing in group}
    relevant = tuple(landing for landing in landings if landing.sha in wanted)
    fixes = tuple({seed.sha: seed for group in seeds.values() for seed in group}.values())
    evidence = with_evidence(project, Harvest(fixes, relevant))
    read = {landing.sha: landing for landing in evidence.baseline}
    bits = {sha: 1 << tips.index(sha) for sha in shas}
    return {
        number: _trace(
            project, number, read[seeds[number][0].sha], [read[x.sha] for x in group], evidence, reached, bits
        )
        for number, group in related.items()
    }


def _trace(
    project: Project,
    number: int,
    fix: Landing,
    related: Sequence[Landing],
    evidence: Harvest,
    reached: Mapping[str, int],
    bits: Mapping[str, int],
) -> Trace:
    # Releases that reach the same few landings share an answer.
    alike: dict[frozenset[str], list[str]] = defaultdict(list)
    for sha, bit in bits.items():
        alike[frozenset(landing.sha for landing in related if reached[landing.sha] & bit)].append(sha)
    at: dict[str, Presence] = {}
    for inside, shas in alike.items():
        sides = replace(
            evidence,
            landed=tuple(landing for landing in related if landing.sha in inside),
            baseline=(),
            upstream=tuple(landing for landing in related if landing.sha not in inside),
        )
        at |= dict.fromkeys(shas, presence(number, fix, sides, project.spellings, Corrections()))
    return Trace(fix, at)


def _first_commits(
    project: Project, numbers: set[int], tips: Sequence[str], likely_after: str | None
) -> list[Commit]:
    """The commits that landed the pull requests, or that stand in for one that this clone lacks."""

    def search(wanted: set[int], revisions: Sequence[str]) -> list[Landing]:
        commits = project.log.lookup(ancestry.naming(project.repository.git, wanted, revisions))
        return [read_landing(commit, project.spellings.slug) for commit in commits.values()]

    found = search(numbers, [*tips, f"^{likely_after}"] if likely_after else tips)
    if likely_after and (unseen := numbers - {landing.number for landing in found}):
        found += search(unseen, [likely_after])
    return [each.commits[0] for number in numbers for each in landings_of(number, found, project.spellings)]


def _landings(project: Project, reached: Mapping[str, int], tips: Sequence[str]) -> list[Landing]:
    """Each commit lands with the first tip that reaches it, as it did in that release's notes."""
    commits = project.log.lookup(reached)
    by_tip: dict[int, dict[str, Commit]] = defaultdict(dict)
    for sha, bits in reached.items():
        by_tip[(bits & -bits).bit_length() - 1][sha] = commits[sha]
    return [
        landing
        for place in sorted(by_tip)
        for landing in group_landings(by_tip[place], tips[place], project.spellings)
    ]


def _deltas_near(
    project: Project,
    seeds: Sequence[Landing],
    landings: Sequence[Landing],
    tips: Sequence[str],
    floor: str | None,
) -> dict[str, Delta]:
    """What each commit changed, for those that touch a file of the seeds."""
    try:
        own = project.log.deltas(commit for seed in seeds for commit in own_commits(seed))
        paths = (path for delta in own.values() for path in delta.paths)
        near = set(ancestry.touching(project.repository.git, paths, tips, floor))
        return project.log.deltas(c for landing in landings for c in own_commits(landing) if c.sha in near)
    except GitError:
        if not project.repository.is_partial:
            raise
        return {}  # `with_evidence` warns of it.
