"""Reading from git all that is needed to say what one commit holds and another lacks."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from relnotes.errors import GitError
from relnotes.git.trees import diff_commits
from relnotes.history.bookkeeping import Declared
from relnotes.history.diffs import Diffs
from relnotes.history.fingerprints import commits_to_diff, fingerprint, worth_comparing
from relnotes.history.index import LandingIndex
from relnotes.history.landings import group_landings, mainline, read_landing
from relnotes.history.likeness import gist
from relnotes.history.spellings import Spellings
from relnotes.model.diffs import Edits, net
from relnotes.model.history import Commit, Delta, Harvest, Landing, Point
from relnotes.project.project import Project

_SHA_LIKE = re.compile("[0-9a-fA-F]{7}")
# How far into the baseline's past a landing is looked for by its number or title, or a line of work followed.
_RECENT_COMMITS = 1000


def harvest(project: Project, baseline: Point | None, head: Point) -> Harvest:
    log, spellings = project.log, project.spellings
    commits = log.between(head.sha, *([baseline.sha] if baseline else []))
    landed = group_landings(commits, head.sha, spellings)
    if not landed:
        return Harvest(())
    held = _gained(project, baseline.sha, commits, landed) if baseline else []
    upstream: list[Landing] = []
    default = project.default_branch
    if default and (tip := log.upstream_tip(head, default.sha)):
        upstream = group_landings(log.between(tip, head.sha), tip, spellings)
    sides = Harvest(
        tuple(landed), tuple(held), tuple(upstream), head=head.sha, base=baseline and baseline.sha
    )
    found = with_evidence(project, sides)
    older = _with_older_landings(project, found)
    return found if older is found else with_evidence(project, older)


def _gained(
    project: Project, baseline: str, commits: Mapping[str, Commit], landed: Sequence[Landing]
) -> list[Landing]:
    """What the baseline gained since the range's lines of work left it.

    That is more than the head lacks: a release branch may have been merged back. And in git-flow the head's
    own line starts at the baseline, while `develop` left it long before.
    """
    fork = mainline(commits, landed[-1].arrived_by or landed[-1].sha)[0].parents[:1]
    gained = project.log.between(baseline, *fork) if fork != (baseline,) else {}
    firsts = (landing.commits[0] for landing in landed)
    starts = [c for c in firsts if c.parents and c.parents[0] not in commits and c.parents[:1] != fork]
    if starts := [commit for commit in starts if commit.parents[0] not in gained]:
        earlier = project.log.between(baseline, min(starts, key=lambda commit: commit.time).parents[0])
        gained |= earlier if len(earlier) <= len(gained) + _RECENT_COMMITS else {}
    return group_landings(gained, baseline, project.spellings)


def _with_older_landings(project: Project, found: Harvest) -> Harvest:
    """Add, from the baseline's past, the targets of its own reverts and the changes that the range lands anew."""
    spellings = project.spellings
    known = LandingIndex([*found.landed, *found.baseline, *found.cited], {})

    def unfound_targets(landing: Landing) -> set[int | str]:
        said = spellings.undoing(spellings.unwrap(landing.title)[0], landing)
        if not said or not said.outright or any(c.sha and known.holding(c.sha) for c in said.claims):
            return set()
        if numbers := {claim.number for claim in said.claims if claim.number}:
            return {number for number in numbers if not known.numbered(number)}
        return {gist(said.quoted)} if said.quoted and not known.titled(said.quoted) else set()

    targets = {name for landing in (*found.baseline, *found.cited) for name in unfound_targets(landing)}
    again = {each.number for each in _restoring(found) if not spellings.undo_depth(each.title)} - {None}
    again -= {landing.number for landing in found.baseline}
    if not found.base or not (targets or again):
        return found
    recent = [read_landing(c, spellings) for c in reversed(project.log.recent(found.base, _RECENT_COMMITS))]
    held = [landing for landing in recent if landing.number in again]
    cited = [each for each in recent if not targets.isdisjoint((each.number, gist(each.title)))]
    if not held and not cited:
        return found
    return found._replace(baseline=(*held, *found.baseline), cited=(*cited, *found.cited))


def _restoring(found: Harvest) -> Iterator[Landing]:
    """The landings that only bring back blobs which the range had replaced."""
    replaced: set[str | None] = set()
    for landing in found.landed if found.deltas else ():
        edits = found.deltas[landing.sha].edits
        if edits and edits[0].new and all(edit.new in replaced for edit in edits):
            yield landing
        replaced.update([edit.old for edit in edits])


def end_to_end(project: Project, found: Harvest) -> Edits | None:
    """The difference between the trees at the two ends of the range; None where it cannot be read."""
    if not found.head or not found.deltas:
        return None
    line = mainline({c.sha: c for landing in found.landed for c in landing.commits}, found.head)
    if not found.base or line[0].parents[:1] == (found.base,):
        return net(*(delta.edits for delta in project.log.deltas(line).values()))
    try:
        return diff_commits(project.repository, found.base, found.head).edits
    except GitError:
        if not project.repository.is_partial:
            raise
        return None


def with_evidence(project: Project, found: Harvest) -> Harvest:
    """Add what matching needs: the commits that messages cite, changed paths, and fingerprints."""
    log, spellings = project.log, project.spellings
    landed, held, upstream = found.landed, found.baseline, found.upstream
    beside = len(held) + len(upstream)
    cited = [*found.cited, *_cited(project, [*landed, *held], [*upstream, *found.cited], beside)]
    everything = [*landed, *held, *upstream, *cited]
    commits = [commit for landing in everything for commit in commits_to_diff(landing)]
    try:
        deltas = project.results.of(
            "deltas", lambda: [(c.sha, c.parents) for c in commits], lambda: log.deltas(commits), size=beside
        )
    except GitError as error:
        if not project.repository.is_partial:
            raise
        project.warn(
            "unreadable-paths",
            f"changed files are unknown, as this partial clone lacks them ({error.message})",
        )
        return found._replace(cited=tuple(cited))

    log.contents.submodules.update(*(delta.submodules for delta in deltas.values()))

    def with_paths(landings: Sequence[Landing]) -> tuple[Landing, ...]:
        return tuple(landing._replace(paths=deltas[landing.sha].paths) for landing in landings)

    patch_ids, line_ids = _patch_ids(project, worth_comparing(landed, [*held, *upstream], deltas), deltas)
    marks = fingerprint(everything, deltas, patch_ids, line_ids, spellings)
    return found._replace(
        landed=with_paths(landed),
        baseline=with_paths(held),
        upstream=with_paths(upstream),
        cited=with_paths(cited),
        deltas=deltas,
        fingerprints=marks,
        contents=log.contents,
        bookkeeping=declared_bookkeeping(project),
    )


def declared_bookkeeping(project: Project) -> Declared:
    settings = project.settings
    changelogs = (
        settings.changelog.file,
        settings.perf.file,
        *(each.changelog for each in settings.packages),
    )
    return (*map(posixpath.normpath, filter(None, changelogs)), *settings.notes.directory)


def diffs_of(project: Project, deltas: Mapping[str, Delta]) -> Diffs:
    return Diffs(deltas, project.log.contents, declared_bookkeeping(project))


def _cited(
    project: Project, landings: Sequence[Landing], upstream: Sequence[Landing], size: int
) -> list[Landing]:
    """The commits that messages name by sha and that are on none of the lines already read."""
    spellings = project.spellings
    shas = project.results.of(
        "cited",
        lambda: (landings, project.categories, project.hosting),
        lambda: _shas_claimed(landings, spellings),
        size=size,
    )
    known = LandingIndex([*landings, *upstream] if shas else [], {})
    found = project.log.lookup(sha for sha in shas if not known.holding(sha))
    return [read_landing(found[sha], spellings) for sha in sorted(found)]


def _shas_claimed(landings: Sequence[Landing], spellings: Spellings) -> set[str]:
    shas: set[str] = set()
    for landing in landings:
        if not any(_SHA_LIKE.search(f"{commit.subject} {commit.body}") for commit in landing.commits):
            continue
        undoing = spellings.undoing(spellings.unwrap(landing.title)[0], landing)
        claims = (*spellings.backport_claims(landing), *(undoing.claims if undoing else ()))
        shas.update(claim.sha for claim in claims if claim.sha)
    return shas


def _patch_ids(
    project: Project, commits: Sequence[Commit], deltas: Mapping[str, Delta]
) -> tuple[dict[str, str], dict[str, str]]:
    """With context, and without. Commits that have the same blobs, such as a merge and its only commit, are
    read once."""
    first = {deltas[commit.sha].edits: commit for commit in sorted(commits, key=lambda commit: commit.sha)}
    stand_ins = {commit.sha: first[deltas[commit.sha].edits].sha for commit in commits}

    def read() -> tuple[dict[str, str], dict[str, str]]:
        line_ids = project.log.patch_ids(list(first.values()), context=0)
        # Equal patches have equal lines, so most commits need no second reading.
        uses = Counter(line_ids.values())
        alike = [commit for commit in first.values() if uses[line_ids.get(commit.sha, "")] > 1]
        return project.log.patch_ids(alike, context=3), line_ids

    def inputs() -> object:
        paths = {edit.path for edits in first for edit in edits}
        return [(c.sha, c.parents) for c in first.values()], project.repository.diff_settings(paths)

    try:
        found = project.results.of("patches", inputs, read, size=len(first))
    except GitError:
        project.log.contents.missed = True
        return {}, {}
    patch_ids, line_ids = ({sha: ids[one] for sha, one in stand_ins.items() if one in ids} for ids in found)
    return patch_ids, line_ids


def warn_of_missing_files(project: Project) -> None:
    """Call it after the diffs were compared."""
    if project.log.contents.missed:
        project.log.contents.missed = False
        project.warn(
            "unreadable-patches",
            "some patches could not be compared, as this clone lacks their files: "
            "messages were believed, and a backport that has no marker may be missed",
        )
